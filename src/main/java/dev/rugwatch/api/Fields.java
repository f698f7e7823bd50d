package dev.rugwatch.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the fields of a request, so that an error names the one that is wrong. */
public final class Fields {
    private static final int LONGEST_REASON = 2_000;

    private Fields() {}

    public static <T> T required(String field, @Nullable String value, Function<String, T> parser) {
        return optional(field, value, parser).orElseThrow(() -> new BadInputException(field + ": a value is required"));
    }

    static <T> Optional<T> optional(String field, @Nullable String value, Function<String, T> parser) {
        try {
            return Optional.ofNullable(value).filter(text -> !text.isEmpty()).map(parser);
        } catch (BadInputException e) {
            throw new BadInputException(field + ": " + e.getMessage(), e);
        }
    }

    public static JsonNode lenientBody(@Nullable String text) {
        return Json.tryParse(requireNonNullElse(text, ""))
                .filter(JsonNode::isObject)
                .orElseThrow(() -> new BadInputException("body: a JSON object is required"));
    }

    /** For an admin route, where a mistyped key would change the meaning in silence. */
    public static JsonNode body(@Nullable String text, String... keys) {
        JsonNode body = lenientBody(text);
        body.fieldNames().forEachRemaining(key -> {
            if (!List.of(keys).contains(key)) {
                throw new BadInputException(
                        PlainText.head(key, 100) + ": there is no such key; use " + String.join(", ", keys));
            }
        });
        return body;
    }

    /** It is stored, and may be shown in public. */
    public static String reason(JsonNode body) {
        String reason = body.path("reason").asText().strip();
        if (!body.path("reason").isTextual()
                || !reason.matches("(?s).*[\\p{L}\\p{N}].*")
                || reason.length() > LONGEST_REASON) {
            throw new BadInputException("reason: text of up to " + LONGEST_REASON + " characters is required");
        }
        return reason;
    }

    public static <T> List<T> each(String field, JsonNode list, Function<String, T> parser) {
        return IntStream.range(0, list.size())
                .mapToObj(index ->
                        required(field + "[" + index + "]", list.get(index).textValue(), parser))
                .toList();
    }

    static long cursor(String text) {
        if (!text.matches("\\d{1,18}")) {
            throw new BadInputException("'" + text + "' is not a cursor from this feed");
        }
        return Long.parseLong(text);
    }
}
