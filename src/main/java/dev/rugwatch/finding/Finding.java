package dev.rugwatch.finding;

import static java.util.Objects.requireNonNullElse;

import dev.rugwatch.fact.Phase;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One observation about a release.
 *
 * @param id the same in every release that shows this behavior, so that it can be acknowledged
 * @param standing true if the release does this whatever the baseline did
 * @param since the earlier release in which it was flagged, if this one carries it on
 * @param cause null below `review`, where none is looked for
 */
public record Finding(
        String id,
        String rule,
        Level level,
        boolean standing,
        @Nullable String since,
        String summary,
        @Nullable Phase phase,
        @Nullable String tool,
        List<String> evidence,
        List<String> clues,
        @Nullable Cause cause,
        @Nullable Acknowledgement acknowledged,
        String reproduce) {

    /** Where a clue first appears in the code. All but `note` are null if it was not found. */
    public record Cause(
            String note,
            @Nullable String dependency,
            @Nullable String file,
            @Nullable Integer line,
            @Nullable String hunk) {}

    public Finding withCause(Cause found) {
        return new Finding(
                id,
                rule,
                level,
                standing,
                since,
                summary,
                phase,
                tool,
                evidence,
                clues,
                found,
                acknowledged,
                reproduce);
    }

    public Finding withAcknowledgement(@Nullable Acknowledgement given) {
        return new Finding(
                id, rule, level, standing, since, summary, phase, tool, evidence, clues, cause, given, reproduce);
    }

    public Finding carriedFrom(String version) {
        return new Finding(
                id,
                rule,
                level,
                standing,
                requireNonNullElse(since, version),
                summary,
                phase,
                tool,
                evidence,
                clues,
                cause,
                acknowledged,
                reproduce);
    }

    /** The summary, with how it came to count and whether it still does. */
    public String headline() {
        return summary + (since == null ? "" : " (since " + since + ")") + (open() ? "" : " (acknowledged)");
    }

    public boolean open() {
        return acknowledged == null;
    }
}
