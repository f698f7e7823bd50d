package dev.rugwatch.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.fact.Coverage;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Verdict;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.testing.Recordings;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineageTest {
    private final Map<String, Manifest> manifests = new HashMap<>();
    private final Lineage lineage = new Lineage(manifests::get, Duration.ofDays(90));
    private Instant today = Instant.EPOCH;
    private String approved = "";
    private Manifest previous;

    private Diff release(UnaryOperator<Manifest> change, KernelEvent.Action... actions) {
        Manifest manifest = change.apply(
                Recordings.manifest(Npm.name("name").at("1.0." + manifests.size()), Recordings.NO_ORIGIN, actions));
        manifests.put(manifest.id(), manifest);
        Diff effective = pass(previous, manifest);
        previous = manifest;
        return effective;
    }

    private Diff pass(Manifest baseline, Manifest manifest) {
        Lineage.Scan scan = new Lineage.Scan(baseline == null ? null : baseline.id(), manifest.id(), today);
        Diff effective = lineage.carry(Differ.compare(baseline, manifest), scan);
        lineage.pass(
                effective,
                manifest.subject().version().equals(approved)
                        ? Lineage.Trust.APPROVED
                        : effective.verdict().quiet() ? Lineage.Trust.QUIET : Lineage.Trust.NONE,
                scan);
        return effective;
    }

    enum Counting {
        LOCAL,
        REMOVED,
        SENT
    }

    /** The tool `search` always sends its text away. Taking `count` out and putting it back makes it a new tool. */
    private Diff releaseAfter(int days, Counting counting) {
        today = today.plus(Duration.ofDays(days));
        List<String> tools = counting == Counting.REMOVED ? List.of("search") : List.of("search", "count");
        List<Fact> facts = Stream.of(
                        Stream.of(Recordings.contacts("api.example")),
                        tools.stream().map(Recordings::tool),
                        tools.stream()
                                .limit(counting == Counting.SENT ? 2 : 1)
                                .map(tool -> Recordings.sends(tool, "api.example")))
                .flatMap(Function.identity())
                .toList();
        return release(manifest -> Recordings.adding(manifest, facts)
                .withCoverage(new Coverage(
                        true,
                        tools.size(),
                        tools.size(),
                        tools.size(),
                        0,
                        1,
                        0,
                        tools,
                        Map.of(),
                        List.of(),
                        List.of(),
                        List.of(),
                        null,
                        false)));
    }

    @Test
    void stepsThatAreEachQuietAddUpAndWaitingDoesNotClearThat() {
        releaseAfter(0, Counting.LOCAL);
        Diff removed = releaseAfter(200, Counting.REMOVED);
        Diff sent = releaseAfter(1, Counting.SENT);

        assertThat(removed.verdict()).isEqualTo(Verdict.CHANGED);
        assertThat(sent.flagged()).singleElement().satisfies(finding -> {
            assertThat(finding.summary()).startsWith("Also sends the arguments of count");
            assertThat(finding.evidence().getLast()).startsWith("against 1.0.0");
        });
        assertThat(releaseAfter(400, Counting.SENT).flagged())
                .map(Finding::since)
                .containsExactly("1.0.2");
        assertThat(releaseAfter(1, Counting.LOCAL).flagged()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"'', 89, REVIEW", "'', 91, CHANGED", "1.0.0, 900, REVIEW", "1.0.1, 1, CHANGED"})
    void theAnchorIsTheLastApprovedReleaseOrElseWithinTheWindow(String version, int days, Verdict verdict) {
        approved = version;
        releaseAfter(0, Counting.LOCAL);
        releaseAfter(1, Counting.REMOVED);
        releaseAfter(days, Counting.REMOVED);

        assertThat(releaseAfter(1, Counting.SENT).verdict()).isEqualTo(verdict);
    }

    private Diff release(KernelEvent.Action... actions) {
        return release(manifest -> manifest, actions);
    }

    @Test
    void aReleaseThatWasNotSeenInFullLaundersNothing() {
        release();
        release(Recordings.connect("203.0.113.7"));
        Diff unseen =
                release(manifest -> manifest.withCoverage(manifest.coverage().withGap("cut off")));
        release(Recordings.connect("203.0.113.7"));

        assertThat(unseen.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(release(Recordings.connect("203.0.113.7")).flagged())
                .extracting(Finding::since)
                .containsExactly("1.0.1");
        assertThat(release().verdict()).isEqualTo(Verdict.CHANGED);
    }

    @Test
    void addingAndDroppingAnotherProgramKeepsTheFirstFlagged() {
        release();
        release(Recordings.run("curl"));
        release(Recordings.run("curl"), Recordings.run("wget"));

        assertThat(release(Recordings.run("curl")).flagged())
                .extracting(Finding::summary)
                .containsExactly("Runs curl");
    }

    private Manifest at(String version, boolean bad) {
        Manifest manifest = Recordings.manifest(
                Npm.name("name").at(version),
                Recordings.NO_ORIGIN,
                bad ? new KernelEvent.Action[] {Recordings.connect("203.0.113.7")} : new KernelEvent.Action[0]);
        manifests.put(manifest.id(), manifest);
        return manifest;
    }

    @Test
    void aCleanBackportClearsNoLaterRelease() {
        pass(null, at("1.0.15", false));
        pass(at("1.0.15", false), at("1.0.16", true));
        pass(at("1.0.16", true), at("1.0.17", false));

        assertThat(pass(at("1.0.16", true), at("1.1.0", true)).flagged())
                .extracting(Finding::since)
                .containsExactly("1.0.16");
    }

    @Test
    void aBaselineThatWasNeverAssessedIsNotTrusted() {
        pass(null, at("1.0.0", false));

        assertThat(pass(at("2.0.0", true), at("2.0.1", true)).flagged())
                .extracting(Finding::since)
                .containsExactly("2.0.0");
    }

    @Test
    void prereleasesCarryFindingsToo() {
        pass(null, at("1.0.0-beta.1", false));
        pass(at("1.0.0-beta.1", false), at("1.0.0-beta.2", true));

        assertThat(pass(at("1.0.0-beta.2", true), at("1.0.0-beta.3", true)).verdict())
                .isEqualTo(Verdict.REVIEW);
    }
}
