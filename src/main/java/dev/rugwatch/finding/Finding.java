package dev.rugwatch.finding;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.rugwatch.fact.Phase;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One observation about a release.
 *
 * @param id the same in every release that shows exactly this, so that it can be acknowledged
 * @param wideId the id of its rule and subject, whatever files or secrets it shows; null if that is `id`
 * @param scope null if `id` says it all
 * @param standing true if the release does this whatever the baseline did
 * @param since the earlier release in which it was flagged, if this one carries it on
 * @param condition what has to hold for it to happen; null if it was observed, or nothing is known to
 * @param anchors for one that was not observed, hashes of the code that it rests on
 * @param addedText the sentences for the model that the release adds, each after its place; every format shows them
 * @param cause null below `review`, where none is looked for
 */
public record Finding(
        String id,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String wideId,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Scope scope,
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
        String reproduce,
        Basis basis,
        @Nullable String condition,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> anchors,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> addedText) {
    public Finding {
        // Findings that were stored before code was read have neither.
        basis = requireNonNullElse(basis, Basis.OBSERVED);
        anchors = requireNonNullElse(anchors, List.of());
        wideId = id.equals(wideId) ? null : wideId;
        scope = Scope.only(id).equals(scope) ? null : scope;
        addedText = requireNonNullElse(addedText, List.of());
    }

    public Finding(
            String id,
            @Nullable String wideId,
            @Nullable Scope scope,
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
            String reproduce,
            Basis basis,
            @Nullable String condition,
            List<String> anchors) {
        this(
                id,
                wideId,
                scope,
                rule,
                level,
                standing,
                since,
                summary,
                phase,
                tool,
                evidence,
                clues,
                cause,
                acknowledged,
                reproduce,
                basis,
                condition,
                anchors,
                List.of());
    }

    /** Where a clue first appears in the code. All but `note` are null if it was not found. */
    public record Cause(
            String note,
            @Nullable String dependency,
            @Nullable String file,
            @Nullable Integer line,
            @Nullable String hunk) {}

    public Scope shows() {
        return requireNonNullElse(scope, Scope.only(id));
    }

    /** The id that covers no more than it shows. Only one that was stored before findings had scopes has another. */
    public String narrowId() {
        return shows().id(rule);
    }

    public boolean answersTo(String given) {
        return given.equals(id) || given.equals(wideId) || given.equals(narrowId());
    }

    public Finding identifiedAs(String other, Scope shown) {
        return new Finding(
                other,
                wideId,
                shown,
                rule,
                level,
                standing,
                since,
                summary,
                phase,
                tool,
                evidence,
                clues,
                cause,
                acknowledged,
                reproduce,
                basis,
                condition,
                anchors,
                addedText);
    }

    public Finding withCause(Cause found) {
        return new Finding(
                id,
                wideId,
                scope,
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
                reproduce,
                basis,
                condition,
                anchors,
                addedText);
    }

    public Finding withAcknowledgement(@Nullable Acknowledgement given) {
        return new Finding(
                id, wideId, scope, rule, level, standing, since, summary, phase, tool, evidence, clues, cause, given,
                reproduce, basis, condition, anchors, addedText);
    }

    public Finding withAnchors(List<String> left) {
        return new Finding(
                id,
                wideId,
                scope,
                rule,
                level,
                standing,
                since,
                summary,
                phase,
                tool,
                evidence,
                clues,
                cause,
                acknowledged,
                reproduce,
                basis,
                condition,
                left,
                addedText);
    }

    public Finding withEvidence(List<String> lines) {
        return new Finding(
                id,
                wideId,
                scope,
                rule,
                level,
                standing,
                since,
                summary,
                phase,
                tool,
                lines,
                clues,
                cause,
                acknowledged,
                reproduce,
                basis,
                condition,
                anchors,
                addedText);
    }

    /** Keeps no more than it takes to acknowledge it. */
    public Finding withOnlySummary(String text) {
        return new Finding(
                id,
                wideId,
                scope,
                rule,
                level,
                standing,
                since,
                text,
                null,
                null,
                List.of(),
                List.of(),
                null,
                acknowledged,
                reproduce,
                basis,
                null,
                List.of());
    }

    public Finding carriedFrom(String version) {
        return new Finding(
                id,
                wideId,
                scope,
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
                reproduce,
                basis,
                condition,
                anchors,
                addedText);
    }

    /** The summary, with how it came to count and whether it still does. */
    public String headline() {
        return summary + (since == null ? "" : " (since " + since + ")") + (open() ? "" : " (acknowledged)");
    }

    /** The first of the added sentences, marked as in a patch. */
    public List<String> addedRows(int most) {
        return Stream.concat(
                        addedText.stream().limit(most).map(line -> "+ " + line),
                        addedText.size() > most ? Stream.of("and more added text, which the JSON has") : Stream.empty())
                .toList();
    }

    public boolean open() {
        return acknowledged == null;
    }
}
