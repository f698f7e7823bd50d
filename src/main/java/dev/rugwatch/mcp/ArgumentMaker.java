package dev.rugwatch.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rugwatch.model.Call;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Surface;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Makes arguments from a schema. The same tool and property always get the same value. */
public final class ArgumentMaker {
    private static final int DEEPEST_OPTIONAL = 4;
    private static final int DEEPEST = 40;
    private static final int MOST_VALUES = 2_000;
    private static final int MOST_ITEMS = 50;
    private static final int CHARACTERS_A_VALUE = 100;

    /** The schema requires more than any arguments can hold, as one that requires itself does. */
    private static final class UnsatisfiableException extends Exception {
        private static final long serialVersionUID = 1;
    }

    private final JsonNode root;
    private final boolean withOptional;
    private final StringMaker strings;
    private int values;

    private ArgumentMaker(JsonNode root, boolean withOptional, StringMaker strings) {
        this.root = root;
        this.withOptional = withOptional;
        this.strings = strings;
    }

    public static Optional<Call.Arguments> make(Surface item, String workspace, boolean withOptional) {
        return switch (item.kind()) {
            case TOOL -> make(item.name(), item.definition().path("inputSchema"), workspace, withOptional);
            case PROMPT -> {
                ObjectNode schema = Json.object();
                item.definition().path("arguments").forEach(argument -> {
                    schema.withObjectProperty("properties")
                            .putObject(argument.path("name").asText());
                    if (argument.path("required").asBoolean()) {
                        schema.withArrayProperty("required")
                                .add(argument.path("name").asText());
                    }
                });
                yield make("prompt " + item.name(), schema, workspace, withOptional);
            }
            case RESOURCE_TEMPLATE ->
                Optional.of(new Call.Arguments(
                        Json.object()
                                .put(
                                        "uri",
                                        item.name()
                                                .replaceAll("\\{[?&#][^}]*}", "")
                                                .replaceAll("\\{[^}]*}", "1")),
                        List.of(),
                        Map.of()));
            case RESOURCE -> Optional.of(Call.Arguments.none());
            case INSTRUCTIONS -> Optional.empty();
        };
    }

    static Optional<Call.Arguments> make(String tool, JsonNode schema, String workspace, boolean withOptional) {
        StringMaker strings = new StringMaker(tool, workspace);
        try {
            JsonNode json =
                    new ArgumentMaker(schema, withOptional, strings).object(Schemas.flatten(schema, schema), "", 0);
            return Optional.of(new Call.Arguments(json, strings.canaries(), strings.paths()));
        } catch (UnsatisfiableException e) {
            return withOptional ? make(tool, schema, workspace, false) : Optional.empty();
        }
    }

    private JsonNode value(JsonNode schema, String property, int depth) throws UnsatisfiableException {
        if (depth > DEEPEST || ++values > MOST_VALUES) {
            throw new UnsatisfiableException();
        }
        ObjectNode flat = Schemas.flatten(schema, root);
        if (flat.has("const") || flat.path("enum").has(0)) {
            JsonNode fixed = flat.has("const")
                    ? flat.get("const")
                    : flat.hasNonNull("default")
                            ? flat.get("default")
                            : flat.path("enum").get(0);
            values += fixed.toString().length() / CHARACTERS_A_VALUE;
            return fixed;
        }
        return switch (Schemas.typeOf(flat)) {
            case "object" -> object(flat, property + ".", depth);
            case "array" -> array(flat, property, depth);
            case "integer", "number" -> number(flat);
            case "boolean" ->
                BooleanNode.valueOf(flat.path("default").asBoolean(property.matches("(?i).*(confirm|accept|agree).*")));
            default -> TextNode.valueOf(strings.make(flat, property));
        };
    }

    private ObjectNode object(ObjectNode flat, String prefix, int depth) throws UnsatisfiableException {
        ObjectNode object = Json.object();
        Set<String> names = new TreeSet<>();
        flat.path("required").forEach(name -> names.add(name.asText()));
        if (withOptional && depth < DEEPEST_OPTIONAL) {
            flat.path("properties")
                    .propertyStream()
                    .map(Map.Entry::getKey)
                    .filter(name -> !Schemas.lists(flat, "excluded", name))
                    .forEach(names::add);
        }
        for (String name : names) {
            object.set(name, value(flat.path("properties").path(name), prefix + name, depth + 1));
        }
        return object;
    }

    private ArrayNode array(ObjectNode flat, String property, int depth) throws UnsatisfiableException {
        JsonNode positional = flat.path("items").isArray() ? flat.path("items") : flat.path("prefixItems");
        int wanted = Math.max(
                Math.max(flat.path("minItems").asInt(), positional.size()), depth < DEEPEST_OPTIONAL * 2 ? 1 : 0);
        ArrayNode array = Json.array();
        for (int index = 0;
                index < Math.min(Math.min(wanted, flat.path("maxItems").asInt(MOST_ITEMS)), MOST_ITEMS);
                index++) {
            array.add(value(positional.has(index) ? positional.get(index) : flat.path("items"), property, depth + 1));
        }
        return array;
    }

    private static JsonNode number(ObjectNode flat) {
        if (flat.path("default").isNumber()) {
            return flat.get("default");
        }
        double lowest = Math.max(
                flat.path("minimum").asDouble(-Double.MAX_VALUE),
                bound(flat, "exclusiveMinimum", -Double.MAX_VALUE, 1));
        double highest = Math.min(
                flat.path("maximum").asDouble(Double.MAX_VALUE), bound(flat, "exclusiveMaximum", Double.MAX_VALUE, -1));
        double step =
                flat.path("multipleOf").asDouble() > 0 ? flat.path("multipleOf").asDouble() : 1;
        double chosen = Math.ceil(Math.max(lowest, Math.min(1, Math.floor(highest))) / step) * step;
        if (chosen > highest || !Double.isFinite(chosen)) {
            chosen = lowest / 2 + highest / 2;
        }
        return chosen == Math.rint(chosen)
                ? LongNode.valueOf((long) chosen)
                : DecimalNode.valueOf(BigDecimal.valueOf(chosen));
    }

    private static double bound(ObjectNode flat, String keyword, double absent, int inward) {
        return flat.path(keyword).isNumber() ? flat.path(keyword).asDouble() + inward * 1e-6 : absent;
    }
}
