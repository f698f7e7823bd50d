package dev.rugwatch.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rugwatch.compare.Comparer;
import dev.rugwatch.diff.Differ;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Verdict;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.store.Job;
import dev.rugwatch.store.ScanResult;
import dev.rugwatch.testing.Recordings;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** What a worker that has been taken over could hand in. */
class ResultCheckTest {
    private static final Job JOB = new Job(
            1,
            PackageRef.parse("name@1.0.1"),
            false,
            "",
            "1.0.0",
            false,
            Job.Priority.RELEASE,
            Job.State.SUBMITTED,
            1,
            null);

    private static Manifest of(String release, KernelEvent.Action... actions) {
        return Recordings.manifest(PackageRef.parse(release), Recordings.NO_ORIGIN, actions);
    }

    private static Optional<Comparer.Result> check(Manifest before, Manifest after, UnaryOperator<String> tampering) {
        return ResultCheck.check(
                JOB, tampering.apply(Json.canonical(new ScanResult(before, after, Differ.compare(after, after)))));
    }

    @Test
    void theVerdictIsWorkedOutAgain() {
        assertThat(check(of("name@1.0.0"), of("name@1.0.1", Recordings.connect("203.0.113.7")), text -> text)
                        .orElseThrow()
                        .diff()
                        .verdict())
                .isEqualTo(Verdict.REVIEW);
    }

    @Test
    void aResultMaySpeakOnlyOfItsOwnJob() {
        Manifest own = of("name@1.0.1");

        assertThatThrownBy(() -> check(null, of("other@1.0.1"), text -> text)).hasMessageContaining("another release");
        assertThatThrownBy(() -> check(of("other@1.0.0"), own, text -> text)).hasMessageContaining("another package");
        assertThatThrownBy(() -> check(of("name@2.0.0"), own, text -> text))
                .hasMessageContaining("not an earlier release");
        assertThatThrownBy(() -> check(
                        null,
                        own,
                        text -> text.replace(own.id(), of("other@1.0.0").id())))
                .hasMessageContaining("does not match");
        assertThatThrownBy(() -> ResultCheck.check(JOB, Json.canonical(ScanResult.NOTHING_MOVED)))
                .hasMessageContaining("no manifest");
    }
}
