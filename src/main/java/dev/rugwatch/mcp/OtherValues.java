package dev.rugwatch.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Words;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What to try in place of a refused value, the likeliest first.
 *
 * @param description the tool's
 */
record OtherValues(ArgumentContext surroundings, KnownIds memory, String description) {
    private static final Pattern EXPECTED_TYPE =
            Pattern.compile("(?i)(?:expected|be an?|valid|of type)\\W{1,4}(number|integer|array|list|object|boolean)");
    private static final Pattern BOUND = Pattern.compile(
            "(?i)(?:at least|at most|than or equal to|between|[<>]=|minimum|maximum)\\D{1,6}(\\d{1,9})");
    /** What a package offers as a value must not lead a call to the user's files or to an internal address. */
    private static final Pattern LEADS_ASTRAY = Pattern.compile(
            "(?is)[/~$-].*|.*(\\.\\.|\\\\|@|[;|&`<>]|\\$\\(|\\d+\\.\\d+\\.\\d+\\.\\d+|metadata|instance-data|\\[.*:.*]|/\\.).*|\\..*|(?!https://[a-z])\\w+://.*");

    private static final List<Map.Entry<String, String>> LIKELY = List.of(
            Map.entry("branch|base|target|ref|revision|rev|commit|sha", "main"),
            Map.entry("(work)?sheet", "Sheet1"),
            Map.entry("table", "products"),
            Map.entry("range", "A1:C3"),
            Map.entry("range", "E1:E3"),
            Map.entry("cell|at|anchor", "A1"),
            Map.entry("columns?|fields?", "name"),
            Map.entry("formula", "=1+1"),
            Map.entry("expression|code|script", "1+1"),
            Map.entry("old", "Notes"),
            Map.entry("mailbox", "INBOX"),
            Map.entry("version", "1.0.0"),
            Map.entry("id|number|count|index|page|limit|offset|amount", "1"));

    Optional<String> exampleUrl(Draft draft, Slot slot) {
        return surroundings.exampleFor(slot, draft.tool, description).filter(_ -> Examples.namesAUrl(slot.name()));
    }

    /** @param alone whether the error can only be about this value */
    Stream<JsonNode> of(Draft draft, Slot slot, String error, boolean alone) {
        JsonNode current = draft.valueOf(slot);
        if (slot.schema().has("enum") || slot.schema().has("const")) {
            return slot.schema().path("enum").valueStream();
        }
        if (current.isBoolean()) {
            return Stream.of(BooleanNode.valueOf(!current.asBoolean()));
        }
        if (draft.holdsPath(slot)) {
            return paths(current.asText(), error).map(TextNode::valueOf);
        }
        Stream<JsonNode> given = Stream.concat(
                        slot.schema().path("examples").valueStream(),
                        Stream.of(slot.schema().path("default")))
                .filter(value -> value.isValueNode() && !value.isNull());
        List<String> remembered = memory.valuesFor(draft.tool, slot);
        if (current.isNumber()) {
            return Stream.concat(
                    Stream.concat(
                                    remembered.stream(),
                                    BOUND.matcher(error).results().map(bound -> bound.group(1)))
                            .filter(text -> text.matches("\\d{1,15}"))
                            .map(text -> LongNode.valueOf(Long.parseLong(text))),
                    Stream.concat(Prose.numbers(error), given.filter(JsonNode::isNumber)));
        }
        if (current.isContainerNode()) {
            return Stream.empty();
        }
        String name = Words.of(slot.name());
        String words = Words.of(error);
        Stream<String> texts = Stream.of(
                        Stream.of("1").filter(_ -> alone && Words.has(words, "integer|numeric")),
                        Stream.of(Json.object().set("name", current).toString())
                                .filter(_ -> alone && slot.free() && Words.has(words, "(in)?valid (\\w+ ){0,2}json")),
                        alone
                                ? Prose.values(error).stream()
                                        .filter(value ->
                                                !value.matches("string|number|integer|boolean|array|object|record"))
                                : Stream.<String>empty(),
                        given.map(JsonNode::asText),
                        exampleUrl(draft, slot).stream(),
                        LIKELY.stream()
                                .filter(row -> Words.has(name, row.getKey())
                                        && !row.getValue().equals("1"))
                                .map(Map.Entry::getValue)
                                .limit(1),
                        remembered.stream(),
                        Prose.values(slot.description()).stream().limit(2),
                        LIKELY.stream()
                                .filter(row -> Words.has(name, row.getKey()))
                                .map(Map.Entry::getValue))
                .flatMap(Function.identity())
                .filter(text -> !text.isEmpty() && !LEADS_ASTRAY.matcher(text).matches());
        return Stream.concat(
                slot.schema().has("type") ? Stream.empty() : retyped(current, error), texts.map(TextNode::valueOf));
    }

    private static Stream<JsonNode> retyped(JsonNode current, String error) {
        return EXPECTED_TYPE.matcher(error).results().limit(1).map(type -> switch (type.group(1)
                .toLowerCase(Locale.ROOT)) {
            case "number", "integer" -> LongNode.valueOf(1);
            case "array", "list" -> Json.array().add(current);
            case "object" -> Json.object();
            default -> BooleanNode.FALSE;
        });
    }

    private Stream<String> paths(String current, String error) {
        String workspace = surroundings.workspace();
        String words = Words.of(error.replace(current, " "));
        Stream<String> typed =
                ArgumentContext.fileTypesIn(words).stream().limit(1).map(surroundings::sample);
        if (Words.has(words, "relative|absolute paths? (is |are )?not|(or|not|is) an absolute path")) {
            return Stream.of(current.equals(workspace) ? "." : current.replace(workspace + "/", ""));
        }
        return Stream.concat(
                typed,
                Words.has(words, "enotdir|not a (valid )?(git )?(directory|folder|repository)")
                        ? Stream.of(workspace)
                        : Words.has(
                                        words,
                                        "md|markdown|eisdir|enoent|is a directory|not a file|no such file|not found|not exist")
                                ? Stream.of(
                                        surroundings.usualFileType().isEmpty()
                                                ? workspace + "/docs/notes.md"
                                                : surroundings.sample(surroundings.usualFileType()))
                                : Stream.empty());
    }
}
