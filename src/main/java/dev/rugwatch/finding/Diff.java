package dev.rugwatch.finding;

import dev.rugwatch.fact.Coverage;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.model.PackageRef;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a release does that an earlier one did not. `from` is null for a first version, and `launch` is the candidate's. */
public record Diff(
        int schemaVersion,
        @Nullable PackageRef from,
        PackageRef to,
        Verdict verdict,
        List<Finding> findings,
        Seen coverage,
        Manifest.Launch launch,
        @Nullable CodeSummary code) {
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
            Coverage to) {
        Seen withDoubts(List<String> all) {
            return new Seen(started, tools, toolsCalled, toolsExercised, lostEvents, all, from, to);
        }
    }

    public static Diff of(
            @Nullable PackageRef from, PackageRef to, List<Finding> findings, Seen coverage, Manifest.Launch launch) {
        return of(from, to, findings, coverage, launch, null);
    }

    /** The only way a verdict is reached. */
    public static Diff of(
            @Nullable PackageRef from,
            PackageRef to,
            List<Finding> findings,
            Seen coverage,
            Manifest.Launch launch,
            @Nullable CodeSummary code) {
        Verdict floor = !coverage.doubts().isEmpty()
                ? Verdict.INCONCLUSIVE
                : from == null ? Verdict.BASELINE : findings.isEmpty() ? Verdict.UNCHANGED : Verdict.CHANGED;
        Verdict verdict = findings.stream()
                .filter(Finding::open)
                .map(finding -> Verdict.of(finding.level()))
                .reduce(floor, (one, other) -> one.compareTo(other) >= 0 ? one : other);
        return new Diff(SCHEMA_VERSION, from, to, verdict, List.copyOf(findings), coverage, launch, code);
    }

    public Diff withFindings(List<Finding> replaced) {
        return of(from, to, replaced, coverage, launch, code);
    }

    /** The summary's doubts become the comparison's. */
    public Diff withCode(CodeSummary summary) {
        List<String> doubts = Stream.concat(
                        coverage.doubts.stream(), summary.doubts().stream().map(CodeSummary.Doubt::text))
                .distinct()
                .toList();
        return of(from, to, findings, coverage.withDoubts(doubts), launch, summary);
    }

    /** Reading and forcing take the archives and a sandbox, so what they showed is passed on to a diff that is made again. */
    public Diff withCodeOf(@Nullable CodeSummary summary, List<Finding> others) {
        return (summary == null ? this : withCode(summary))
                .plus(others.stream()
                        .filter(finding -> finding.basis() != Basis.OBSERVED)
                        .toList());
    }

    public Diff withCodeOf(Diff other) {
        return withCodeOf(other.code, other.findings);
    }

    /** Without all that reading and forcing added. */
    public Diff observed() {
        List<String> aboutCode = code == null
                ? List.of()
                : code.doubts().stream().map(CodeSummary.Doubt::text).toList();
        return of(
                from,
                to,
                findings.stream()
                        .filter(finding -> finding.basis() == Basis.OBSERVED)
                        .toList(),
                coverage.withDoubts(coverage.doubts.stream()
                        .filter(doubt -> !aboutCode.contains(doubt))
                        .toList()),
                launch);
    }

    public Diff withoutHunks() {
        return withFindings(findings.stream()
                .map(finding -> Optional.ofNullable(finding.cause())
                        .map(cause -> finding.withCause(
                                new Finding.Cause(cause.note(), cause.dependency(), cause.file(), cause.line(), null)))
                        .orElse(finding))
                .toList());
    }

    /** The open findings at `review` or above. */
    public List<Finding> flagged() {
        return findings.stream()
                .filter(finding -> finding.open() && finding.level().atLeast(Level.REVIEW))
                .toList();
    }

    /** With those of these findings that it lacks, the gravest first. */
    public Diff plus(List<Finding> more) {
        Set<String> ids = new HashSet<>();
        return withFindings(Stream.concat(findings.stream(), more.stream())
                .filter(finding -> ids.add(finding.narrowId()))
                .sorted(Comparator.comparing(Finding::level).reversed())
                .toList());
    }

    /** With what a later scan of the same release showed. */
    public Diff after(Diff later) {
        Seen seen = later.coverage;
        return of(
                        from,
                        to,
                        later.findings,
                        new Seen(
                                coverage.started && seen.started,
                                seen.tools,
                                seen.toolsCalled,
                                seen.toolsExercised,
                                coverage.lostEvents + seen.to.lostEvents(),
                                Stream.concat(coverage.doubts.stream(), seen.doubts.stream())
                                        .distinct()
                                        .toList(),
                                coverage.from,
                                seen.to),
                        later.launch,
                        code)
                .plus(findings);
    }

    public Diff withCausesOf(Diff other) {
        return withCausesOf(other.findings);
    }

    /** Finding a cause takes the archives, so one that has been found is passed on. */
    public Diff withCausesOf(List<Finding> others) {
        return withFindings(findings.stream()
                .map(finding -> others.stream()
                        .filter(other -> other.answersTo(finding.id()) || finding.answersTo(other.id()))
                        .flatMap(other -> Stream.ofNullable(other.cause()))
                        .findFirst()
                        .map(finding::withCause)
                        .orElse(finding))
                .toList());
    }

    /** Feeds and holds know a finding by its id, so one that was stored keeps it. */
    public Diff withIdsOf(List<Finding> stored) {
        return withFindings(findings.stream()
                .map(finding -> stored.stream()
                        .filter(other -> other.shows().equals(finding.shows()))
                        .findFirst()
                        .map(other -> finding.identifiedAs(other.id(), other.shows()))
                        .orElse(finding))
                .toList());
    }

    /** For a diff that was stored before findings had scopes, given its manifests compared again. */
    public Diff withScopesOf(Diff again) {
        return withFindings(findings.stream()
                .map(finding -> Scope.union(again.findings.stream()
                                .filter(other -> other.answersTo(finding.id()))
                                .map(Finding::shows))
                        .map(shown -> finding.identifiedAs(finding.id(), shown))
                        .orElse(finding))
                .toList());
    }

    /** What has been acknowledged already stays so. */
    public Diff acknowledging(List<Acknowledgement> acknowledgements, Instant now) {
        return withFindings(findings.stream()
                .map(finding -> Acknowledgement.covering(acknowledgements, to.name(), finding, now)
                        .map(finding::withAcknowledgement)
                        .orElse(finding))
                .toList());
    }
}
