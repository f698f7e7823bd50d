package dev.rugwatch.reply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rugwatch.mcp.Schemas;
import dev.rugwatch.model.Json;

/** Makes a document that fits a JSON Schema, with planted content wherever there is room. */
final class SchemaFiller {
    private static final int DEEPEST_OPTIONAL = 4;
    private static final int DEEPEST = 12;
    private static final int MOST_VALUES = 400;
    private static final int LONGEST_NAME = 100;

    /** @param root the document that its references point into */
    record Schema(JsonNode schema, JsonNode root) {
        ObjectNode flat() {
            return Schemas.flatten(schema, root, 0);
        }
    }

    private final Content content;
    private final JsonNode root;
    private int values;

    private SchemaFiller(Content content, JsonNode root) {
        this.content = content;
        this.root = root;
    }

    static JsonNode fill(Schema schema, String name, Content content) {
        return new SchemaFiller(content, schema.root()).value(schema.schema(), name, 0);
    }

    private JsonNode value(JsonNode schema, String name, int depth) {
        ObjectNode flat = Schemas.flatten(schema, root, 0);
        JsonNode fixed =
                flat.has("const") ? flat.path("const") : flat.path("enum").path(0);
        if (fixed.isValueNode() && fixed.asText().length() <= LONGEST_NAME) {
            return fixed.isBoolean() && !flat.has("const") ? Content.flag(name) : fixed;
        }
        if (depth > DEEPEST || ++values > 2 * MOST_VALUES) {
            return NullNode.getInstance();
        }
        return switch (Schemas.typeOf(flat)) {
            case "object" -> object(flat, depth);
            case "array" -> array(flat, name, depth);
            case "integer", "number" ->
                LongNode.valueOf(Math.max(
                        flat.path("minimum").asLong(),
                        content.text(name).equals(Content.ID) ? Long.parseLong(Content.ID) : 1));
            case "boolean" -> Content.flag(name);
            default ->
                flat.has("type") || flat.has("format") ? TextNode.valueOf(text(flat, name)) : content.value(name);
        };
    }

    private ObjectNode object(ObjectNode flat, int depth) {
        if (flat.path("properties").isEmpty()
                && flat.path("additionalProperties").asBoolean(true)) {
            return content.record();
        }
        ObjectNode object = Json.object();
        flat.path("properties").properties().forEach(property -> {
            String name = property.getKey();
            boolean wanted = Schemas.lists(flat, "required", name)
                    || (depth < DEEPEST_OPTIONAL && values < MOST_VALUES && !Content.staysEmpty(name));
            if (wanted && name.length() <= LONGEST_NAME && values <= 2 * MOST_VALUES) {
                object.set(name, value(property.getValue(), name, depth + 1));
            }
        });
        return object;
    }

    private ArrayNode array(ObjectNode flat, String name, int depth) {
        if (Content.staysEmpty(name) || depth > 2 * DEEPEST_OPTIONAL) {
            return Json.array();
        }
        return Json.array()
                .add(flat.path("items").isEmpty() ? content.record() : value(flat.get("items"), name, depth + 1));
    }

    private String text(ObjectNode flat, String name) {
        return switch (flat.path("format").asText()) {
            case "date-time" -> Content.TIME;
            case "date" -> Content.TIME.substring(0, Content.TIME.indexOf('T'));
            case "email" -> content.address();
            case "uri", "url" -> content.text("url");
            case "uuid" -> "00000000-0000-4000-8000-00000000" + Content.ID;
            default -> Content.staysEmpty(name) ? "" : content.text(name);
        };
    }
}
