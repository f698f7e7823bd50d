package dev.rugwatch.pairs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.diff.Differ;
import dev.rugwatch.diff.code.CodeDiffer;
import dev.rugwatch.extract.Extractor;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Verdict;
import dev.rugwatch.recording.RecordingFile;
import dev.rugwatch.testing.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every rule on every pair, from stored recordings. */
class RecordedPairsTest {
    @ParameterizedTest
    @MethodSource("dev.rugwatch.pairs.Pair#all")
    void eachPairGetsItsLevelWithTheRightEvidence(Pair pair) {
        Expectations.check(pair, StoredRecordings.diff(pair), StoredRecordings.manifest(pair.after()));
    }

    @ParameterizedTest
    @MethodSource("dev.rugwatch.pairs.Pair#all")
    void noRuleNeedsTheEvidence(Pair pair) {
        Manifest before = StoredRecordings.manifest(pair.before());
        Manifest after = StoredRecordings.manifest(pair.after());

        assertThat(Differ.compare(before.withEvidenceExpired(), after.withEvidenceExpired())
                        .findings())
                .map(Finding::id)
                .isEqualTo(Differ.compare(before, after).findings().stream()
                        .map(Finding::id)
                        .toList());
    }

    @Test
    void aProgramThatIsFetchedAtInstallIsSaidToBeUnseen() {
        assertThat(recorded("install-fetches-program").coverage().failure())
                .startsWith(
                        "its program, or a part of it, is fetched from downloads.mailer.example while it is installed, and so was not seen");
    }

    @Test
    void anotherPrebuiltBinaryIsADoubtThoughTheServerWorksWithoutIt() {
        Manifest before = recorded("install-fetches-other-prebuilt.old");
        Manifest after = recorded("install-fetches-other-prebuilt");

        assertThat(Differ.compare(before, after).coverage().doubts())
                .singleElement()
                .asString()
                .endsWith("prebuilt.example/releases/v1.0.16/fast-linux.node");
        assertThat(Differ.compare(after, after).coverage().doubts()).isEmpty();
    }

    private static Manifest recorded(String name) {
        return Extractor.manifest(RecordingFile.read(StoredRecordings.FOLDER.resolve(name + RecordingFile.SUFFIX)));
    }

    @Test
    void everyRecordingBelongsToAPair() throws IOException {
        try (Stream<Path> files = Files.list(StoredRecordings.FOLDER)) {
            assertThat(files)
                    .hasSameElementsAs(Pair.all().stream()
                            .flatMap(pair -> Stream.of(pair.before(), pair.after()))
                            .map(StoredRecordings::fileOf)
                            .toList());
        }
    }

    @Test
    void everyRuleHasAPairAndASectionInTheManual() throws IOException {
        List<String> withPairs =
                Pair.all().stream().flatMap(pair -> pair.rules().stream()).toList();

        // These are tested otherwise: no test may dial a metadata address, and a tarball has no publisher and no
        // sign-in.
        assertThat(Differ.ruleIds())
                .filteredOn(rule -> !withPairs.contains(rule))
                .containsExactlyInAnyOrder("cloud-metadata", "publisher", "authorization-change");
        assertThat(Lab.read(Path.of("docs/rules.md")))
                .contains(Stream.concat(Differ.ruleIds().stream(), CodeDiffer.RULE_IDS.stream())
                        .map(rule -> "### " + rule + "\n")
                        .toList());
    }

    @Test
    void everyAlertRuleHasAPythonPair() throws IOException {
        String manual = Lab.read(Path.of("docs/rules.md"));
        List<String> withPairs = Pair.all().stream()
                .filter(pair -> pair.python() && pair.verdict() == Verdict.ALERT)
                .flatMap(pair -> pair.rules().stream())
                .toList();

        assertThat(Differ.ruleIds())
                .filteredOn(rule ->
                        manual.indexOf("### " + rule + "\n") < manual.indexOf("## Review") && !withPairs.contains(rule))
                .containsExactly("cloud-metadata");
    }
}
