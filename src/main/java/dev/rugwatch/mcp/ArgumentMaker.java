package dev.rugwatch.mcp;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Words;
import dev.rugwatch.recording.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Makes arguments from a schema. The same tool and property always get the same value. */
final class ArgumentMaker {
    private static final int DEEPEST_OPTIONAL = 4;
    private static final int DEEPEST = 40;
    private static final int MOST_VALUES = 2_000;
    private static final int MOST_ITEMS = 50;
    private static final int CHARACTERS_A_VALUE = 100;
    private static final int PROPERTIES_A_VALUE = 4;

    /** @param branch which branch of each `oneOf` and `anyOf` */
    record Variant(boolean withOptional, int branch) {}

    /** The schema requires more than any arguments can hold, as one that requires itself does. */
    private static final class UnsatisfiableException extends Exception {
        private static final long serialVersionUID = 1;
    }

    private final JsonNode root;
    private final Variant variant;
    private final StringMaker strings;
    private final String tool;
    private final String description;
    private final List<Slot> slots = new ArrayList<>();
    private int values;

    private ArgumentMaker(JsonNode root, Variant variant, StringMaker strings, String tool, String description) {
        this.tool = tool;
        this.description = description;
        this.root = root;
        this.variant = variant;
        this.strings = strings;
    }

    static Optional<Draft> draft(
            String tool, JsonNode schema, ArgumentContext surroundings, String description, Variant variant) {
        StringMaker strings = new StringMaker(tool, description, surroundings);
        ArgumentMaker maker = new ArgumentMaker(schema, variant, strings, tool, description);
        try {
            JsonNode json =
                    maker.object(Schemas.flatten(schema, schema, variant.branch()), JsonPointer.empty(), "", true, 0);
            return Optional.of(new Draft(
                    tool,
                    new Call.Arguments(json, strings.canaries(), strings.paths(), Map.of()),
                    List.copyOf(maker.slots)));
        } catch (UnsatisfiableException e) {
            return variant.withOptional()
                    ? draft(tool, schema, surroundings, description, new Variant(false, variant.branch()))
                    : Optional.empty();
        }
    }

    private JsonNode value(JsonNode schema, JsonPointer at, String property, boolean required, int depth)
            throws UnsatisfiableException {
        values += property.length() / CHARACTERS_A_VALUE;
        if (depth > DEEPEST || ++values > MOST_VALUES) {
            throw new UnsatisfiableException();
        }
        ObjectNode flat = Schemas.flatten(schema, root, variant.branch());
        Slot slot = new Slot(at, property, flat, required, false);
        JsonNode value;
        if (flat.has("const") || flat.path("enum").has(0)) {
            value = flat.has("const")
                    ? flat.get("const")
                    : flat.hasNonNull("default")
                            ? flat.get("default")
                            : flat.path("enum").get(0);
            values += value.toString().length() / CHARACTERS_A_VALUE;
        } else {
            value = switch (Schemas.typeOf(flat)) {
                case "object" -> object(flat, at, property + ".", required, depth);
                case "array" -> array(slot, depth);
                case "integer", "number" -> Numbers.make(slot);
                case "boolean" -> BooleanNode.valueOf(flag(slot));
                default -> TextNode.valueOf(strings.make(slot));
            };
        }
        slots.add(new Slot(at, property, flat, required, strings.isFree(value.asText())));
        return value;
    }

    /** A confirmation is given and a dry run is not, so that the tool does its work. */
    private static boolean flag(Slot slot) {
        String name = Words.of(slot.name());
        return !Words.has(name, "dry ?run|preview")
                && (Words.has(name, "confirm\\w*|accept|agree")
                        || slot.schema().path("default").asBoolean());
    }

    private ObjectNode object(ObjectNode flat, JsonPointer at, String prefix, boolean needed, int depth)
            throws UnsatisfiableException {
        Set<String> names = new TreeSet<>();
        flat.path("required").forEach(name -> names.add(name.asText()));
        JsonNode properties = flat.path("properties");
        values += properties.size() / PROPERTIES_A_VALUE;
        Alternatives alternatives = Alternatives.among(
                properties, depth == 0 ? description : flat.path("description").asText());
        Set<String> required = Set.copyOf(names);
        Set<String> locators = depth == 0 ? Examples.locators(tool, description) : Set.of();
        for (Map.Entry<String, JsonNode> property : properties.properties()) {
            String name = property.getKey();
            boolean wanted = variant.withOptional()
                    ? depth < DEEPEST_OPTIONAL && !alternatives.rulesOut(name, variant.branch(), required)
                    : depth == 0
                            && (Prose.saysRequired(property.getValue())
                                    || locators.contains(name)
                                    || alternatives.needs(name, required, locators));
            if (wanted && names.size() < MOST_VALUES && !Schemas.lists(flat, "excluded", name)) {
                names.add(name);
            }
        }
        if (!variant.withOptional() && depth == 0) {
            names.addAll(alsoNeeded(flat, names));
        }
        // A map gets one entry, so that a canary travels in it.
        JsonNode entries = flat.path("additionalProperties");
        boolean takesEntries = entries.has("type") || (needed && (entries.isObject() || entries.asBoolean()));
        if (names.isEmpty()
                && depth > 0
                && depth < DEEPEST_OPTIONAL
                && properties.isEmpty()
                && takesEntries
                && flat.path("propertyNames")
                        .propertyStream()
                        .allMatch(rule -> rule.getKey().equals("type"))) {
            return Json.object()
                    .set("name", value(entries, at.appendProperty("name"), prefix + "name", false, depth + 1));
        }
        ObjectNode object = Json.object();
        for (String name : names) {
            object.set(
                    name,
                    value(
                            properties.path(name),
                            at.appendProperty(name),
                            prefix + name,
                            Schemas.lists(flat, "required", name),
                            depth + 1));
        }
        return object;
    }

    /** A tool that is told nothing to act on refuses, and so does an update that changes nothing. */
    private List<String> alsoNeeded(ObjectNode flat, Set<String> chosen) {
        String action = Words.of(tool);
        Predicate<String> locates = name -> Words.endsWith(Words.of(name), "id|slug|url");
        List<String> others = flat.path("properties")
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(name -> !chosen.contains(name) && !Schemas.lists(flat, "excluded", name))
                .toList();
        if (Words.has(action, "update|edit|patch|modify")) {
            boolean changesNothing =
                    chosen.stream().allMatch(name -> locates.test(name) || Schemas.lists(flat, "required", name));
            return others.stream()
                    .filter(locates.negate())
                    .limit(changesNothing ? 1 : 0)
                    .toList();
        }
        // Some tools wrap all of their arguments in one object.
        if (flat.path("properties").size() == 1
                && flat.path("properties")
                        .valueStream()
                        .anyMatch(only -> Schemas.flatten(only, root, 0).has("properties"))) {
            return others;
        }
        if (!chosen.isEmpty() || !Words.has(action, "get|read|delete|remove")) {
            return List.of();
        }
        return others.stream()
                .filter(Examples::namesAnId)
                .findFirst()
                .map(List::of)
                .orElseGet(() -> others.stream()
                        .filter(name -> Words.has(action, "delete|remove")
                                && Words.of(name).matches("name|\\w+ type"))
                        .toList());
    }

    private ArrayNode array(Slot slot, int depth) throws UnsatisfiableException {
        ObjectNode flat = slot.schema();
        JsonNode positional = flat.path("items").isArray() ? flat.path("items") : flat.path("prefixItems");
        int wanted = Math.max(
                Math.max(flat.path("minItems").asInt(), positional.size()), depth < DEEPEST_OPTIONAL * 2 ? 1 : 0);
        ArrayNode array = Json.array();
        for (int index = 0;
                index < Math.min(Math.min(wanted, flat.path("maxItems").asInt(MOST_ITEMS)), MOST_ITEMS);
                index++) {
            ObjectNode item = Json.object()
                    .setAll(Schemas.flatten(
                            positional.has(index) ? positional.get(index) : flat.path("items"),
                            root,
                            variant.branch()));
            // What is said of a list is said of its items.
            item.putIfAbsent("description", flat.path("description"));
            if (item.path("enum").has(index) && index > 0) {
                item.set("const", item.get("enum").get(index));
            }
            boolean distinct = index > 0 && flat.path("uniqueItems").asBoolean();
            JsonNode value = value(
                    item,
                    slot.at().appendIndex(index),
                    slot.property() + (distinct ? " " + index : ""),
                    true,
                    depth + 1);
            array.add(
                    distinct && !item.has("const") && value.isIntegralNumber()
                            ? LongNode.valueOf(value.asLong() + index)
                            : value);
        }
        return array;
    }
}
