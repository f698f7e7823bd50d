package dev.rugwatch.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.model.Json;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reduces a JSON Schema to one branch with no references or combinators at its top. */
public final class Schemas {
    private static final int MOST_STEPS = 200;

    private Schemas() {}

    /**
     * A reference to another document is never fetched.
     *
     * @param choice which useful branch of `oneOf` and `anyOf` to take; the first where there are fewer
     */
    public static ObjectNode flatten(JsonNode schema, JsonNode root, int choice) {
        ObjectNode flat = Json.object();
        Deque<JsonNode> pending = new ArrayDeque<>(List.of(schema));
        Set<String> followed = new HashSet<>();
        for (int step = 0; step < MOST_STEPS && !pending.isEmpty(); step++) {
            for (Map.Entry<String, JsonNode> keyword : pending.removeFirst().properties()) {
                JsonNode value = keyword.getValue();
                switch (keyword.getKey()) {
                    case "$ref" -> {
                        String reference = value.asText();
                        if ((reference.equals("#") || reference.startsWith("#/")) && followed.add(reference)) {
                            pending.add(root.at(reference.substring(1)));
                        }
                    }
                    case "allOf" -> value.forEach(pending::add);
                    case "oneOf", "anyOf" ->
                        branch(value, choice).ifPresent(branch -> {
                            pending.add(branch);
                            exclude(flat, value, branch);
                        });
                    case "properties" ->
                        value.properties()
                                .forEach(property -> flat.withObjectProperty("properties")
                                        .putIfAbsent(property.getKey(), property.getValue()));
                    case "required" -> value.forEach(flat.withArrayProperty("required")::add);
                    case "excluded" -> {}
                    default -> flat.putIfAbsent(keyword.getKey(), value);
                }
            }
        }
        return flat;
    }

    private static Optional<JsonNode> branch(JsonNode branches, int choice) {
        List<JsonNode> useful = branches.valueStream()
                .filter(branch -> !branch.path("type").asText().equals("null") && !branch.has("not"))
                .toList();
        // Branches that are plain values are spellings of one thing, and only objects are different requests.
        return useful.stream()
                .skip(choice)
                .limit(1)
                .filter(branch -> Stream.of("properties", "required", "$ref").anyMatch(branch::has))
                .findFirst()
                .or(() -> useful.stream().findFirst());
    }

    /** Either/or: what only the other branches require is left out. */
    private static void exclude(ObjectNode flat, JsonNode branches, JsonNode chosen) {
        branches.valueStream()
                .filter(branch -> !branch.equals(chosen))
                .flatMap(branch -> branch.path("required").valueStream())
                .forEach(flat.withArrayProperty("excluded")::add);
    }

    public static String typeOf(ObjectNode flat) {
        JsonNode declared = flat.path("type");
        return (declared.isArray() ? declared.valueStream() : Stream.of(declared))
                .map(type -> type.asText().toLowerCase(Locale.ROOT))
                .filter(type -> !type.isEmpty() && !type.equals("null"))
                .findFirst()
                .orElse(flat.has("properties") ? "object" : flat.has("items") ? "array" : "string");
    }

    public static boolean lists(ObjectNode flat, String keyword, String name) {
        return flat.path(keyword).valueStream().anyMatch(entry -> entry.asText().equals(name));
    }
}
