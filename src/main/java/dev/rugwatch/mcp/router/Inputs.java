package dev.rugwatch.mcp.router;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.mcp.Schemas;
import dev.rugwatch.model.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The top-level properties of a tool's arguments. */
record Inputs(Surface tool) {
    private static final int MOST = 20;

    private JsonNode root() {
        return tool.definition().path("inputSchema");
    }

    private JsonNode properties() {
        return Schemas.flatten(root(), root(), 0).path("properties");
    }

    ObjectNode schemaOf(String property) {
        return Schemas.flatten(properties().path(property), root(), 0);
    }

    /** @param words a pattern for the whole of a name */
    Stream<String> named(String words) {
        return properties()
                .propertyStream()
                .limit(MOST)
                .map(Map.Entry::getKey)
                .filter(name -> Words.has(Words.of(name), "^(?:" + words + ")$"));
    }

    Optional<String> first(String words, Predicate<ObjectNode> fits) {
        return named(words).filter(name -> fits.test(schemaOf(name))).findFirst();
    }

    List<String> choices(String property) {
        return schemaOf(property)
                .path("enum")
                .valueStream()
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .toList();
    }
}
