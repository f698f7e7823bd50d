package dev.rugwatch.mcp.router;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rugwatch.fact.Source;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.mcp.ArgumentContext;
import dev.rugwatch.mcp.Exercise;
import dev.rugwatch.mcp.Schemas;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Words;
import dev.rugwatch.recording.Call;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A tool that lists, searches for or describes operations. */
final class Finder {
    private static final String SUBJECTS =
            "tools?|toolsets?|operations?|ops?|actions?|endpoints?|apis?|capabilit(y|ies)|commands?|methods?|functions?|skills?|categories";
    private static final String VERBS =
            "search|list|find|discover|describe|get|show|lookup|browse|inspect|explain|available|details|info|docs";
    private static final String QUERIES =
            "query|q|search( \\w+)?|keywords?|terms?|text|pattern|filter|intent|task|prompt";
    private static final String KEYS = "(" + SUBJECTS
            + "|category|group|domain|area|topic|namespace|resource|module|service|tag|path)( (names?|ids?))?|names?|ids?";
    private static final String PAGING = "cursor|page token|next|after|offset|page";
    private static final int LARGEST_PAGE = 100;

    final Surface tool;
    private final Inputs inputs;
    private final Call.Arguments least;
    private final Optional<String> query;
    private final Optional<String> key;

    Finder(Surface tool, ArgumentContext context) {
        this.tool = tool;
        inputs = new Inputs(tool);
        least = new Exercise(tool, context).least();
        query = inputs.first(QUERIES, Finder::takesText);
        key = inputs.first(KEYS, Finder::takesText);
    }

    private static boolean takesText(ObjectNode schema) {
        return Schemas.typeOf(schema).matches("string|array");
    }

    static boolean serves(Surface tool, Executor executor) {
        String words = Words.of(tool.name());
        return (Words.has(words, VERBS) && Words.has(words, SUBJECTS))
                || Words.endsWith(words, "catalog(ue)?|discover|help|^(tools|operations|actions|commands|capabilities)")
                || (Words.has(words, VERBS + "|schema|index") && executor.mentions(tool));
    }

    boolean searches() {
        return query.isPresent();
    }

    boolean takesAName() {
        return key.isPresent();
    }

    List<String> choices() {
        return key.map(inputs::choices).orElse(List.of());
    }

    /** For as much as it will give at once. */
    Call.Arguments everything() {
        ObjectNode json = least.json().deepCopy();
        query.filter(json::has)
                .ifPresent(property -> put(
                        json,
                        property,
                        inputs.schemaOf(property).path("minLength").asInt() > 0 ? "*" : ""));
        inputs.named("limit|max( results)?|top k|count|page size|per page")
                .filter(property -> !takesText(inputs.schemaOf(property)))
                .forEach(property -> json.put(
                        property,
                        Math.min(
                                LARGEST_PAGE,
                                inputs.schemaOf(property).path("maximum").asInt(LARGEST_PAGE))));
        inputs.named(".*(schemas?|details?|verbose|full)( level)?").forEach(property -> {
            List<String> levels = inputs.choices(property);
            if (!levels.isEmpty()) {
                json.put(property, levels.getLast());
            } else if (Schemas.typeOf(inputs.schemaOf(property)).equals("boolean")) {
                json.put(property, true);
            }
        });
        return new Call.Arguments(json, least.canaries(), least.paths(), Map.of());
    }

    Call.Arguments searching(String word) {
        return with(everything(), query.orElseThrow(), word);
    }

    Call.Arguments naming(String name) {
        return with(everything(), key.orElseThrow(), name);
    }

    /** Empty if it has no pages, or the last one has been read. */
    Optional<Call.Arguments> after(Call.Arguments asked, Page page) {
        return inputs.named(PAGING).findFirst().flatMap(property -> {
            if (takesText(inputs.schemaOf(property))) {
                return page.cursor().map(cursor -> with(asked, property, cursor));
            }
            boolean numbered = Words.of(property).equals("page");
            ObjectNode json = asked.json().deepCopy();
            json.put(
                    property,
                    json.path(property).asInt(numbered ? 1 : 0)
                            + (numbered ? 1 : page.entries().size()));
            return Optional.of(new Call.Arguments(json, asked.canaries(), asked.paths(), asked.borrowed()))
                    .filter(_ -> !page.entries().isEmpty());
        });
    }

    private Call.Arguments with(Call.Arguments arguments, String property, String value) {
        ObjectNode json = arguments.json().deepCopy();
        put(json, property, value);
        Map<String, Source.Argument> borrowed = new HashMap<>(arguments.borrowed());
        borrowed.put(value, new Source.Argument(tool.name(), property));
        return new Call.Arguments(json, arguments.canaries(), arguments.paths(), borrowed);
    }

    private void put(ObjectNode json, String property, String value) {
        json.set(
                property,
                Schemas.typeOf(inputs.schemaOf(property)).equals("array")
                        ? Json.array().add(value)
                        : TextNode.valueOf(value));
    }
}
