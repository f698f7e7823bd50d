package dev.rugwatch.pipeline.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.diff.Differ;
import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.finding.CodeSummary;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.store.Approvals;
import dev.rugwatch.store.Assessment;
import dev.rugwatch.store.Clearances;
import dev.rugwatch.testing.Recordings;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClearingTest {
    private static final PackageName NAME = Npm.name("server");

    private static Diff diff(String version, String... hosts) {
        return Differ.compare(
                Recordings.manifest(NAME.at("0.1.0"), Recordings.NO_ORIGIN),
                Recordings.adding(
                        Recordings.manifest(NAME.at(version), Recordings.NO_ORIGIN),
                        Stream.of(hosts).map(Recordings::contacts).toList()));
    }

    private static Assessment release(Diff own, Diff drift, boolean withdrawn, String... quiet) {
        return new Assessment(
                new Assessment.Scans(
                        own,
                        null,
                        "first",
                        drift == null ? "first" : "drifted",
                        drift,
                        Instant.EPOCH,
                        true,
                        List.of(quiet)),
                drift == null ? own : own.after(drift),
                own.verdict().quiet(),
                null,
                withdrawn,
                Assessment.Told.NOTHING);
    }

    private static List<String> trees(Assessment now, Assessment whenApproved) {
        return Clearing.of(
                        List.of(now),
                        whenApproved == null
                                ? Map.of()
                                : Map.of(
                                        "1.0.0",
                                        new Approvals.Approval(
                                                now.release(),
                                                "",
                                                "",
                                                Instant.EPOCH,
                                                whenApproved.scans().currentId(),
                                                whenApproved.gist())))
                .getFirst()
                .trees();
    }

    @Test
    void flaggedDependenciesLeaveTheLastQuietTreeUntilAPersonApprovesThem() {
        Assessment drifted = release(diff("1.0.0"), diff("1.0.0", "drift.example"), false, "quiet");

        assertThat(trees(drifted, null)).containsExactly("quiet", "first");
        assertThat(trees(drifted, drifted)).startsWith("drifted");
    }

    @Test
    void anApprovalCoversOnlyWhatThePersonSaw() {
        Diff own = diff("1.0.0", "one.example");
        Assessment seen = release(own, null, false);

        assertThat(trees(seen, null)).isEmpty();
        assertThat(trees(seen, seen)).containsExactly("first");
        assertThat(trees(release(own, diff("1.0.0", "drift.example"), false), seen))
                .containsExactly("first");
        assertThat(trees(release(diff("1.0.0", "one.example", "two.test"), null, false), seen))
                .isEmpty();
        assertThat(trees(release(own, null, true), seen)).isEmpty();
    }

    @Test
    void whatWasNotSeenInFullOrIsWithdrawnIsNotCleared() {
        Diff doubted = diff("1.0.0")
                .withCode(new CodeSummary(
                        0,
                        0,
                        0,
                        0,
                        0,
                        List.of(),
                        List.of(),
                        List.of(new CodeSummary.Doubt("unread", List.of())),
                        List.of()));

        assertThat(trees(release(doubted, null, false), null)).isEmpty();
        assertThat(trees(release(diff("1.0.0"), null, true), null)).isEmpty();
    }

    @Test
    void onlyAReleaseThatNoClearedOneFollowsWaitsForAPerson() {
        List<Assessment> releases = Stream.of(
                        diff("1.0.0", "a.example"),
                        diff("1.0.1"),
                        diff("1.0.2", "b.example"),
                        diff("2.0.0-rc.1"),
                        diff("2.0.0-rc.2", "c.example"))
                .map(own -> release(own, null, false))
                .toList();

        assertThat(Clearing.of(releases, Map.of()))
                .filteredOn(Clearances.Decided::waiting)
                .extracting(Clearances.Decided::version)
                .containsExactly("1.0.2");
    }
}
