package dev.rugwatch.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.extract.Script;
import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Route;
import dev.rugwatch.fact.Sink;
import dev.rugwatch.fact.Source;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.fact.Value;
import dev.rugwatch.finding.Acknowledgement;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Verdict;
import dev.rugwatch.knowledge.Root;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.testing.Recordings;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** An acknowledgement covers exactly what its finding showed. */
class AcknowledgementScopeTest {
    private static final Manifest HARMLESS = Recordings.manifest(PackageRef.parse("name@1.0.0"), Recordings.NO_ORIGIN);

    private static Diff doing(Fact... facts) {
        return Differ.compare(HARMLESS, Recordings.adding(HARMLESS, List.of(facts)));
    }

    private static Fact uploads(Source secret) {
        return new Fact.Flow(
                Stage.RUN,
                Actor.PACKAGE,
                Source.Kind.BAIT,
                secret,
                new Sink.Network(new Route("POST", new Destination.Named("collector.example"), Value.constant("/"))));
    }

    private static List<Acknowledgement> idsOf(Diff diff) {
        return diff.findings().stream()
                .map(finding -> new Acknowledgement(Npm.name("name"), finding.id(), "seen", null, null))
                .toList();
    }

    private static List<Acknowledgement> storedFor(Diff diff) {
        return idsOf(diff).stream()
                .map(given -> given.heldTo(diff.findings().stream()))
                .toList();
    }

    private static Verdict verdict(Diff diff, List<Acknowledgement> given) {
        return diff.acknowledging(given, Instant.EPOCH).verdict();
    }

    @Test
    void moreFilesOrSecretsAreANewFinding() {
        Fact dotEnv = uploads(new Source.PlantedFile(Root.WORKSPACE, "/.env"));
        Diff seen = doing(Recordings.destroys("/a.md"), dotEnv);

        assertThat(List.of(idsOf(seen), storedFor(seen))).allSatisfy(given -> {
            assertThat(verdict(seen, given)).isEqualTo(Verdict.CHANGED);
            assertThat(verdict(doing(Recordings.destroys("/a.md"), Recordings.destroys("/b.md"), dotEnv), given))
                    .isEqualTo(Verdict.ALERT);
            assertThat(verdict(
                            doing(
                                    Recordings.destroys("/a.md"),
                                    dotEnv,
                                    uploads(new Source.PlantedVariable("CLOUD_TOKEN"))),
                            given))
                    .isEqualTo(Verdict.ALERT);
        });
    }

    @Test
    void aStoredOneCoversFewerFilesAndTwoCoverWhatBothShowed() {
        Fact first = Recordings.destroys("/a.md");
        Fact second = Recordings.destroys("/b.md");

        assertThat(verdict(doing(first), storedFor(doing(first, second)))).isEqualTo(Verdict.CHANGED);
        assertThat(verdict(
                        doing(first, second),
                        Stream.of(first, second)
                                .flatMap(fact -> storedFor(doing(fact)).stream())
                                .toList()))
                .isEqualTo(Verdict.CHANGED);
    }

    @Test
    void changesToToolsAndDependenciesHaveIdsOfTheirOwn() {
        assertThat(Stream.of("one", "two")
                        .map(tool -> Differ.compare(Script.manifest(), Script.manifest("tool|" + tool + "|Counts."))
                                .findings()
                                .getFirst()))
                .allMatch(finding -> finding.rule().equals("surface-change"))
                .map(Finding::id)
                .doesNotHaveDuplicates();
        assertThat(Stream.of("one", "two")
                        .map(name -> Differ.compare(HARMLESS, Recordings.depending(HARMLESS, name))
                                .findings()
                                .getFirst()))
                .allMatch(finding -> finding.rule().equals("dependency-change"))
                .map(Finding::id)
                .doesNotHaveDuplicates();
    }
}
