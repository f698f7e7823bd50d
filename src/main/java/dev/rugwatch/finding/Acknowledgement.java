package dev.rugwatch.finding;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageName;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An operator's word that one finding of one package is expected. */
public record Acknowledgement(
        @JsonProperty("package") PackageName subject,
        String finding,
        String reason,
        @Nullable Instant expires) {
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
                json.hasNonNull("expires") ? expiry(json.get("expires").asText().strip()) : null);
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

    public boolean covers(PackageName name, Finding other, Instant now) {
        return subject.equals(name) && finding.equals(other.id()) && (expires == null || now.isBefore(expires));
    }
}
