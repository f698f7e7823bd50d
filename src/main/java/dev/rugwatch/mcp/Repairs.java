package dev.rugwatch.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.Words;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Changes a refused call the way that its error suggests. One of these serves all tries of one tool. */
final class Repairs {
    private static final Pattern TOO_MANY = Pattern.compile(
            "(?i)(only|exactly|at most) one|\\bboth\\b|mutually exclusive|cannot (be used|use|specify|provide|be combined)|conflict|not allowed|not permitted|unrecogni[sz]ed|unknown (arg|param|key|prop|field)|unexpected keyword");
    /** Follows the name of a property that is to go. */
    private static final String OUT_OF_PLACE =
            "\\W{1,2}(cannot be|can only|(is )?only (valid|allowed|supported|appl)|applies (only|to .{1,40} only)|requires|is not (valid|supported))";

    /** Follows the name of a property that goes with no optional one. */
    private static final String GOES_ALONE = "\\W{1,2}cannot be (combined|used) with [^.]{0,60}\\bother\\b";

    private static final Pattern TOO_FEW = Pattern.compile(
            "(?i)requir|missing|received undefined|must (be )?(provide|specif|include|pass|set)|at least one|either|provide|needs?\\b");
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

    private final ArgumentContext surroundings;
    private final KnownIds memory;
    private final List<Draft> others;
    private final String description;
    private final Set<List<Object>> offered = new HashSet<>();

    Repairs(ArgumentContext surroundings, KnownIds memory, List<Draft> others, String description) {
        this.description = description;
        this.surroundings = surroundings;
        this.memory = memory;
        this.others = others;
    }

    /** The same draft if nothing suggests itself. */
    Draft after(Draft draft, String result) {
        String error = PlainText.head(result, 4_000).replace(draft.tool, " ");
        ToIntFunction<String> place = Prose.placesIn(error);
        List<Slot> named = draft.slots.stream()
                .filter(slot -> !draft.valueOf(slot).isMissingNode() && place.applyAsInt(slot.name()) >= 0)
                .toList();
        List<Slot> optional = named.stream()
                .filter(slot -> !slot.required())
                .sorted(Comparator.comparingInt(slot -> place.applyAsInt(slot.name())))
                .toList();
        Optional<Slot> loner = optional.stream()
                .filter(slot -> Pattern.compile(Pattern.quote(slot.name()) + GOES_ALONE)
                        .matcher(error)
                        .find())
                .findFirst();
        List<Slot> unwanted = loner.isPresent()
                ? draft.slots.stream()
                        .filter(slot -> !slot.required() && !slot.property().contains(".") && !slot.equals(loner.get()))
                        .toList()
                : optional.stream()
                        .filter(slot -> Pattern.compile(Pattern.quote(slot.name()) + OUT_OF_PLACE)
                                .matcher(error)
                                .find())
                        .toList();
        if (unwanted.isEmpty() && TOO_MANY.matcher(error).find()) {
            unwanted = optional.stream()
                    .skip(optional.size() > 1 && !error.matches("(?is).*unrecogni.*") ? 1 : 0)
                    .toList();
        }
        if (!unwanted.isEmpty()) {
            return unwanted.stream()
                    .reduce(draft, (fewer, slot) -> fewer.with(slot, MissingNode.getInstance()), (one, _) -> one);
        }
        Optional<Draft> more = others.stream()
                .flatMap(other -> other.slots.stream()
                        .filter(slot -> draft.valueOf(slot).isMissingNode()
                                && draft.json().at(slot.at().head()).isObject()
                                && place.applyAsInt(slot.name()) >= 0)
                        .min(Comparator.comparingInt(slot -> place.applyAsInt(slot.name())))
                        .map(slot -> draft.copying(slot, other))
                        .stream())
                .findFirst();
        if (more.isPresent() && TOO_FEW.matcher(error).find()) {
            return more.get();
        }
        Draft fuller = withUndeclared(draft, error);
        if (!fuller.json().equals(draft.json())) {
            return fuller;
        }
        List<Slot> quoted = draft.leaves().stream()
                .filter(slot -> draft.valueOf(slot).asText().length() >= 4
                        && draft.valueOf(slot).isTextual()
                        && error.contains(draft.valueOf(slot).asText()))
                .toList();
        // A URL beside an id is another way to name the same thing, and the id keeps its canary.
        boolean hasId = draft.leaves().stream().anyMatch(slot -> Examples.namesAnId(slot.name()));
        Optional<Slot> dispensable = Stream.concat(
                        quoted.stream(), optional.stream().filter(slot -> hasId && Examples.namesAUrl(slot.name())))
                .filter(slot -> !slot.required() && !slot.free() && !draft.holdsPath(slot))
                .findFirst();
        if (dispensable.isPresent()) {
            return draft.with(dispensable.get(), MissingNode.getInstance());
        }
        List<Slot> leaves = draft.leaves();
        // Other ids are no answer to a rule that was broken.
        String words = Words.of(error);
        boolean statesARule = Words.has(words, "must") && !Words.has(words, "ids?|name|key|slug|exists?|(in)?valid");
        return Stream.of(
                        quoted,
                        named.stream().filter(leaves::contains).toList(),
                        named,
                        leaves.stream()
                                .filter(slot -> draft.holdsPath(slot) && Words.has(words, "absolute paths?"))
                                .toList(),
                        // Some servers hide their errors, and a URL of their own service is the likeliest want.
                        leaves.stream()
                                .filter(slot -> slot.required()
                                        && Examples.namesAUrl(slot.name())
                                        && surroundings
                                                .exampleFor(slot, draft.tool, description)
                                                .isPresent())
                                .toList(),
                        leaves.stream()
                                .filter(_ -> !statesARule)
                                .filter(slot -> slot.free() || Words.endsWith(Words.of(slot.name()), "p?id"))
                                .toList())
                .map(blamed -> replace(draft, blamed, error))
                .filter(next -> !next.json().equals(draft.json()))
                .findFirst()
                .orElse(draft);
    }

    private Draft withUndeclared(Draft draft, String error) {
        return ArgumentMaker.draft(
                        draft.tool, Undeclared.schemaIn(error), surroundings, "", new ArgumentMaker.Variant(false, 0))
                .map(asked -> asked.slots.stream()
                        .filter(slot -> draft.valueOf(slot).isMissingNode()
                                && draft.json().at(slot.at().head()).isObject())
                        .reduce(draft, (more, slot) -> more.copying(slot, asked), (one, _) -> one))
                .orElse(draft);
    }

    private Draft replace(Draft draft, List<Slot> blamed, String error) {
        Draft next = draft;
        for (Slot slot : blamed.stream().limit(20).toList()) {
            JsonNode current = draft.valueOf(slot);
            Optional<JsonNode> value = candidates(
                            draft,
                            slot,
                            error,
                            blamed.stream().map(draft::valueOf).distinct().count() == 1)
                    .filter(candidate -> !candidate.equals(current)
                            && offered.add(List.of(draft.slots.size(), slot.at(), candidate)))
                    .findFirst();
            if (value.isPresent()) {
                next = next.borrowing(slot, value.get(), surroundings);
            } else if (!slot.required()) {
                next = next.with(slot, MissingNode.getInstance());
            }
        }
        return next;
    }

    private Stream<JsonNode> candidates(Draft draft, Slot slot, String error, boolean alone) {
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
                        surroundings
                                .exampleFor(slot, draft.tool, description)
                                .filter(_ -> Examples.namesAUrl(slot.name()))
                                .stream(),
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
