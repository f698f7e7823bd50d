package dev.rugwatch.finding;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageName;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An operator's word that one finding of one package is expected.
 *
 * @param scope what that finding showed at the time; null in a file, and until a service has seen the finding
 */
public record Acknowledgement(
        @JsonProperty("package") PackageName subject,
        String finding,
        String reason,
        @Nullable Instant expires,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Scope scope) {
    private static final Pattern FINDING_ID = Pattern.compile("[a-z-]+:[0-9a-f]{12}");

    /** Reads what a person wrote, naming the field that is wrong. */
    public static Acknowledgement from(JsonNode json) {
        String finding = required(json, "finding");
        if (!FINDING_ID.matcher(finding).matches()) {
            throw new BadInputException(
                    "finding: '" + finding + "' is not a finding's id, such as new-host:0123456789ab");
        }
        return new Acknowledgement(
                subject(required(json, "package")),
                finding,
                required(json, "reason"),
                json.hasNonNull("expires") ? expiry(json.get("expires").asText().strip()) : null,
                null);
    }

    private static PackageName subject(String text) {
        try {
            return PackageName.parse(text);
        } catch (BadInputException e) {
            throw new BadInputException("package: " + e.getMessage(), e);
        }
    }

    private static String required(JsonNode json, String field) {
        if (!json.path(field).isTextual()
                || json.get(field).asText().isBlank()
                || json.get(field).asText().contains("\0")) {
            throw new BadInputException(field + ": text is required");
        }
        return json.get(field).asText().strip();
    }

    private static Instant expiry(String text) {
        try {
            return OffsetDateTime.parse(text.contains("T") ? text : text + "T00:00:00Z")
                    .toInstant();
        } catch (DateTimeParseException e) {
            throw new BadInputException(
                    "expires: '" + text + "' is not a date like 2030-01-31 or 2030-01-31T12:00:00Z", e);
        }
    }

    /** Held to what those of these findings show that it names. Unchanged if it names none. */
    public Acknowledgement heldTo(Stream<Finding> findings) {
        return Scope.union(findings.filter(shown -> shown.answersTo(finding)).map(Finding::shows))
                .map(shown -> new Acknowledgement(subject, finding, reason, expires, shown))
                .orElse(this);
    }

    /** The first of those that cover a finding between them, if they cover all that it shows. */
    public static Optional<Acknowledgement> covering(
            List<Acknowledgement> given, PackageName name, Finding finding, Instant now) {
        List<Acknowledgement> relevant = given.stream()
                .filter(one -> one.subject.equals(name)
                        && (one.expires == null || now.isBefore(one.expires))
                        && one.scopeIn(finding).overlaps(finding.shows()))
                .sorted(Comparator.comparing(one -> !finding.answersTo(one.finding)))
                .toList();
        return Scope.union(relevant.stream().map(one -> one.scopeIn(finding)))
                .filter(covered -> covered.includes(finding.shows()))
                .map(_ -> relevant.getFirst());
    }

    private Scope scopeIn(Finding other) {
        return scope != null ? scope : other.answersTo(finding) ? other.shows() : Scope.only(finding);
    }

    /** Whether it names a finding by an id that would also cover files or secrets that no one has seen. */
    public boolean widerThan(Finding other) {
        return scope == null && other.answersTo(finding) && !finding.equals(other.narrowId());
    }
}
