package dev.rugwatch.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a release does that an earlier one did not. `from` is null for a first version, and `launch` is the candidate's. */
public record Diff(
        int schemaVersion,
        @Nullable PackageRef from,
        PackageRef to,
        Verdict verdict,
        List<Finding> findings,
        Seen coverage,
        Manifest.Launch launch) {
    public static final int SCHEMA_VERSION = 1;

    /**
     * The counts are the candidate's; `started` and `lostEvents` cover both sides.
     *
     * @param doubts why the comparison cannot be quiet
     */
    public record Seen(
            boolean started,
            int tools,
            int toolsCalled,
            int toolsExercised,
            long lostEvents,
            List<String> doubts,
            @Nullable Coverage from,
            Coverage to) {}

    /** The only way a verdict is reached. */
    public static Diff of(
            @Nullable PackageRef from, PackageRef to, List<Finding> findings, Seen coverage, Manifest.Launch launch) {
        Verdict floor = !coverage.doubts().isEmpty()
                ? Verdict.INCONCLUSIVE
                : from == null ? Verdict.BASELINE : findings.isEmpty() ? Verdict.UNCHANGED : Verdict.CHANGED;
        Verdict verdict = findings.stream()
                .filter(Finding::open)
                .map(finding -> Verdict.of(finding.level()))
                .reduce(floor, (one, other) -> one.compareTo(other) >= 0 ? one : other);
        return new Diff(SCHEMA_VERSION, from, to, verdict, List.copyOf(findings), coverage, launch);
    }

    public Diff withFindings(List<Finding> replaced) {
        return of(from, to, replaced, coverage, launch);
    }

    public Diff acknowledging(List<Acknowledgement> acknowledgements, Instant now) {
        return withFindings(findings.stream()
                .map(finding -> finding.withAcknowledgement(acknowledgements.stream()
                        .filter(given -> given.covers(to.name(), finding, now))
                        .findFirst()
                        .orElse(null)))
                .toList());
    }
}
