package dev.rugwatch.model;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.erdtman.jcs.JsonCanonicalizer;

/** The one JSON mapping of Rugwatch's documents, and their canonical form (RFC 8785). */
public final class Json {
    public static final ObjectMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    // Spelling out unstorable characters makes a package's names and strings longer than they were.
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNameLength(1 << 20)
                            .maxStringLength(1 << 28)
                            .build())
                    .build())
            .addModule(new JavaTimeModule())
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            // Later releases may add keys.
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    /** A tree takes forty times the memory of its shortest text. */
    private static final ObjectMapper GUARDED = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(MAPPER.getFactory()
                    .streamReadConstraints()
                    .rebuild()
                    .maxTokenCount(1_000_000)
                    .build())
            .build());

    private static final int MOST_TRIES = 10_000;

    private Json() {}

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    public static ArrayNode array() {
        return MAPPER.createArrayNode();
    }

    public static String write(Object value) {
        try {
            return MAPPER.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String canonical(Object value) {
        try {
            // The canonicaliser takes only objects and arrays.
            String wrapped = new JsonCanonicalizer("[" + write(value) + "]").getEncodedString();
            return wrapped.substring(1, wrapped.length() - 1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String digest(Object value) {
        return "sha256:" + Digests.sha256(canonical(value));
    }

    /** Reads a document that Rugwatch wrote. */
    public static <T> T read(String json, Class<T> type) {
        try {
            return MAPPER.readValue(json, type);
        } catch (JsonProcessingException e) {
            throw new RugwatchException("cannot read a " + type.getSimpleName() + " document", e);
        }
    }

    public static <T> T read(JsonNode json, Class<T> type) {
        try {
            return MAPPER.treeToValue(json, type);
        } catch (JsonProcessingException e) {
            throw new RugwatchException("cannot read a " + type.getSimpleName() + " document", e);
        }
    }

    /** Whether text is JSON as far as {@link #tryParse} will read, and goes on from there. */
    public static boolean tooLargeToParse(String text) {
        try (JsonParser parser = GUARDED.createParser(text)) {
            parser.nextToken();
            parser.skipChildren();
            return false;
        } catch (IOException e) {
            return e instanceof StreamConstraintsException;
        }
    }

    /** The JSON objects and arrays that stand in other text, as in an error or a Markdown block. It tries 10,000 places. */
    public static List<JsonNode> within(String text) {
        List<JsonNode> found = new ArrayList<>();
        char[] characters = text.toCharArray();
        int tries = 0;
        for (int start = 0; start < characters.length && tries < MOST_TRIES; start++) {
            if (characters[start] == '{' || characters[start] == '[') {
                tries++;
                try (JsonParser parser = GUARDED.createParser(characters, start, characters.length - start)) {
                    try {
                        found.add(GUARDED.readTree(parser));
                    } catch (JsonProcessingException e) {
                        // Going on from where it failed keeps this linear.
                    }
                    start += Math.max(0, (int) parser.currentLocation().getCharOffset() - 2);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
        return found;
    }

    /** Reads text that may be anything; empty unless all of it is one JSON object or array, of up to a million tokens. */
    public static Optional<JsonNode> tryParse(String text) {
        String stripped = text.strip();
        if (!stripped.startsWith("{") && !stripped.startsWith("[")) {
            return Optional.empty();
        }
        try {
            return Optional.of(GUARDED.reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(stripped));
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
    }
}
