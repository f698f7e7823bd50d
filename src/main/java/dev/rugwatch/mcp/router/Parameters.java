package dev.rugwatch.mcp.router;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes a JSON Schema of the ways in which routers describe an operation's arguments. */
final class Parameters {
    private static final List<Map.Entry<String, String>> TYPES = List.of(
            Map.entry("array", "array|list"),
            Map.entry("integer", "int|integer"),
            Map.entry("number", "number|float"),
            Map.entry("boolean", "bool|boolean"),
            Map.entry("object", "object|dict"));

    private final ObjectNode schema = Json.object().put("type", "object");

    /** Of an operation's entry, or of a bare schema. */
    static Optional<ObjectNode> in(JsonNode entry) {
        if (entry instanceof ObjectNode bare && isSchema(bare)) {
            return Optional.of(bare);
        }
        return entry.propertyStream()
                .filter(
                        field -> field.getValue().isContainerNode()
                                && Words.of(field.getKey())
                                        .matches(
                                                "(input|args?|arguments|params?|parameters|json|request) schema|schema|inputs?|args|arguments|params|parameters"))
                .findFirst()
                .map(field ->
                        field.getValue() instanceof ObjectNode given && isSchema(given) ? given : of(field.getValue()));
    }

    private static boolean isSchema(JsonNode node) {
        return node.path("properties").isObject() || (node.path("type").asText().equals("object") && !node.has("name"));
    }

    /** A list of names or of objects with names, or a map from names. */
    private static ObjectNode of(JsonNode described) {
        Parameters parameters = new Parameters();
        if (described.isArray()) {
            described.forEach(item -> parameters.add(item.path("name").asText(item.asText()), item));
        }
        described.properties().forEach(field -> parameters.add(field.getKey(), field.getValue()));
        return parameters.schema();
    }

    private void add(String name, JsonNode described) {
        if (!(described instanceof ObjectNode object)) {
            add(name, described.asText());
            return;
        }
        ObjectNode property = (object.get("schema") instanceof ObjectNode inner ? inner : object).deepCopy();
        property.remove("name");
        if (property.path("required").isBoolean()) {
            property.remove("required");
        }
        add(name, property, object.path("required").asBoolean());
    }

    /** @param words such as `string, required` */
    void add(String name, String words) {
        String plain = Words.of(words.replace("[]", " array"));
        String type = TYPES.stream()
                .filter(known -> Words.has(plain, "^(\\w+ ){0,2}(?:" + known.getValue() + ")"))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("string");
        add(
                name.replace("?", ""),
                Json.object()
                        .put("type", plain.matches("str(ing)?\\b.*") && !type.equals("array") ? "string" : type)
                        .put("description", words),
                !name.endsWith("?") && !words.contains("?") && !Words.has(plain, "optional|default"));
    }

    private void add(String name, ObjectNode property, boolean required) {
        schema.withObjectProperty("properties").set(name, property);
        if (required) {
            schema.withArrayProperty("required").add(name);
        }
    }

    ObjectNode schema() {
        return schema;
    }
}
