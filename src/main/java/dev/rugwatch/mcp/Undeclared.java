package dev.rugwatch.mcp;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.model.Json;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the properties that a validator asks for and the tool's schema left out, as an empty schema does. */
final class Undeclared {
    private static final Pattern ISSUE = Pattern.compile("\\{[^{}]{0,600}}");
    private static final Pattern FIELD = Pattern.compile(
            "(?m)^([A-Za-z_]\\w{0,60})\\n +Field required|\\b([A-Za-z_]\\w{0,60}): Invalid input: expected (\\w{1,10}), received undefined|'(\\w{1,60})' is a required property");

    private Undeclared() {}

    /** A schema that requires them all. */
    static ObjectNode schemaIn(String error) {
        ObjectNode schema = Json.object();
        ISSUE.matcher(error)
                .results()
                .flatMap(match -> Json.tryParse(match.group()).stream())
                .filter(issue -> issue.toString().contains("undefined"))
                .forEach(issue -> require(
                        schema,
                        issue.path("path")
                                .valueStream()
                                .map(JsonNode::asText)
                                .limit(4)
                                .toList(),
                        issue.path("expected").asText()));
        FIELD.matcher(error)
                .results()
                .forEach(field -> require(
                        schema,
                        Stream.of(field.group(1), field.group(2), field.group(4))
                                .filter(Objects::nonNull)
                                .toList(),
                        requireNonNullElse(field.group(3), "string")));
        return schema;
    }

    private static void require(ObjectNode schema, List<String> path, String type) {
        ObjectNode current = schema;
        for (String name : path) {
            current.withArrayProperty("required").add(name);
            current = current.withObjectProperty("properties").withObjectProperty(name);
        }
        if (!path.isEmpty()) {
            current.put("type", type.equals("record") ? "object" : type);
        }
    }
}
