package dev.rugwatch.pairs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.compare.Blame;
import dev.rugwatch.diff.Differ;
import dev.rugwatch.extract.Extractor;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.recording.Recording;
import dev.rugwatch.testing.Lab;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/**
 * Holds the stored recordings to the real sandbox. `-Dpairs=REGEX` chooses the pairs, and `-Drecord` stores what they
 * show.
 */
@Tag("machine")
class SandboxPairsTest {
    /** Between them these need both stages, a later launch, most protocols and kinds of kernel event, and both runtimes. */
    private static final String SAMPLE = String.join(
            "|",
            "call-adds-smtp-recipient",
            "hostile-shell-injection",
            "install-leaves-daemon",
            "later-year",
            "start-environment-over-websocket",
            "start-http2-brotli",
            "start-raw-and-udp",
            "start-shell-on-socket",
            "call-destroys-files",
            "python-build-uploads-keys");

    private static final boolean RECORD = Boolean.getBoolean("record");
    private static final ExecutorService TWO_AT_A_TIME = Executors.newFixedThreadPool(2);

    @AfterAll
    static void stop() {
        TWO_AT_A_TIME.shutdownNow();
    }

    @TestFactory
    Stream<DynamicTest> eachPairShowsWhatItsRecordingsDo() throws IOException {
        Lab.scanner();
        Map<String, Future<Manifest>> scans = new HashMap<>();
        Function<Pair.Side, Future<Manifest>> scan =
                side -> scans.computeIfAbsent(side.name(), _ -> TWO_AT_A_TIME.submit(() -> scan(side)));
        List<DynamicTest> tests = new ArrayList<>();
        for (Pair pair : Pair.all()) {
            if (pair.name().matches(System.getProperty("pairs", SAMPLE))) {
                Future<Manifest> before = scan.apply(pair.before());
                Future<Manifest> after = scan.apply(pair.after());
                tests.add(DynamicTest.dynamicTest(pair.name(), () -> check(pair, before.get(), after.get())));
            }
        }
        assertThat(tests).as("pairs that match").isNotEmpty();
        return tests.stream();
    }

    private static Manifest scan(Pair.Side side) {
        Recording recording = Lab.record(side.sample());
        if (RECORD) {
            StoredRecordings.write(side, recording);
        }
        return Extractor.manifest(recording);
    }

    private static void check(Pair pair, Manifest before, Manifest after) {
        Diff diff = new Blame(Lab.scanner().archives()).explain(Differ.compare(before, after), before, after);

        Expectations.check(pair, diff, after);
        assertThat(flagged(diff))
                .as("%s in the sandbox and from its recordings", pair)
                .isEqualTo(flagged(StoredRecordings.diff(pair)));
    }

    /** Not ids, since the programs that a build runs depend on the image. */
    private static List<String> flagged(Diff diff) {
        return diff.flagged().stream()
                .map(finding -> finding.level() + " " + finding.rule())
                .toList();
    }
}
