package dev.rugwatch.cli;

import dev.rugwatch.finding.Acknowledgement;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Level;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that decide a verdict and its exit code. */
final class VerdictFlags {
    @Option(names = "--as-released", description = "Resolve dependencies as of the release date, not as of now.")
    boolean asReleased;

    @Option(names = "--fail-on", paramLabel = "LEVEL", description = "changed, review (the default) or alert.")
    Level failOn = Level.REVIEW;

    @Option(names = "--acknowledged", paramLabel = "FILE", description = "Findings that are expected, as JSON.")
    @Nullable
    Path acknowledged;

    List<Acknowledgement> acknowledgements() {
        return acknowledged == null ? List.of() : UserFiles.acknowledgements(acknowledged);
    }

    int conclude(Session session, Diff diff) {
        return conclude(session, diff.findings(), diff.coverage().doubts());
    }

    /** Says which acknowledgements are wider than they need be, and returns the exit code. */
    int conclude(Session session, List<Finding> findings, List<String> doubts) {
        findings.stream()
                .flatMap(finding -> Stream.ofNullable(finding.acknowledged())
                        .filter(given ->
                                given.widerThan(finding) && acknowledgements().contains(given))
                        .map(given -> "notice: " + acknowledged + " has " + given.finding()
                                + ", which also covers what later releases add. Use " + finding.narrowId()
                                + " for this alone: " + finding.summary()))
                .distinct()
                .forEach(session.err()::line);
        if (findings.stream()
                .anyMatch(finding -> finding.open() && finding.level().atLeast(failOn))) {
            return Cli.FINDINGS;
        }
        // Also under --fail-on alert: what was not seen could have been one.
        return doubts.isEmpty() ? Cli.QUIET : Cli.INCONCLUSIVE;
    }
}
