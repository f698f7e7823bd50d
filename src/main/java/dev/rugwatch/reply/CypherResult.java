package dev.rugwatch.reply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The one record that a Cypher query gets, with planted content under the names that it returns. */
public record CypherResult(List<Column> columns, boolean writes) {
    public static final String VERSION = "5.26.0";
    public static final CypherResult NONE = new CypherResult(List.of(), false);

    private static final int LONGEST = 20_000;
    private static final int MOST_COLUMNS = 200;
    /** A property or a parameter is one token with its sign, so that `n.set` is no keyword. */
    private static final Pattern TOKEN = Pattern.compile("//[^\n]*+|'[^']*+'|\"[^\"]*+\"|`[^`]*+`|[.$:]?\\w++|\\S");

    private static final Pattern WRITES = Pattern.compile("(?i)create|merge|set|delete|remove|drop");
    private static final Pattern ENDS_LIST = Pattern.compile("(?i)order|skip|limit|union|where|;");

    /** @param isNode whether the value is the properties of a node */
    public record Column(String name, JsonNode value, boolean isNode) {}

    public static CypherResult of(String statement, Content content) {
        String query = PlainText.head(statement, LONGEST);
        List<MatchResult> tokens = TOKEN.matcher(query)
                .results()
                .filter(token -> !token.group().startsWith("//"))
                .toList();
        boolean writes =
                tokens.stream().anyMatch(token -> WRITES.matcher(token.group()).matches());
        if (!tokens.isEmpty() && is(tokens.getFirst(), "explain")) {
            return new CypherResult(List.of(), writes);
        }
        List<Column> columns = returned(tokens).stream()
                .filter(item -> !item.isEmpty() && !is(item.getFirst(), "*"))
                .limit(MOST_COLUMNS)
                .map(item -> column(item, query, content))
                .toList();
        return new CypherResult(columns.isEmpty() && !writes ? unnamed(query, content) : columns, writes);
    }

    /** The items after the last `RETURN` or `YIELD` outside brackets. */
    private static List<List<MatchResult>> returned(List<MatchResult> tokens) {
        List<List<MatchResult>> items = new ArrayList<>();
        boolean inList = false;
        int depth = 0;
        for (MatchResult token : tokens) {
            if (depth == 0 && (is(token, "return") || is(token, "yield"))) {
                items = new ArrayList<>(List.of(new ArrayList<>()));
                inList = true;
            } else if (depth == 0 && ENDS_LIST.matcher(token.group()).matches()) {
                inList = false;
            } else if (inList && depth == 0 && is(token, ",")) {
                items.add(new ArrayList<>());
            } else if (inList && !(depth == 0 && is(token, "distinct"))) {
                items.getLast().add(token);
            }
            depth += "([{".contains(token.group()) ? 1 : ")]}".contains(token.group()) ? -1 : 0;
        }
        return items;
    }

    /** What the database's own procedures give when a query names no columns. */
    private static List<Column> unnamed(String query, Content content) {
        List<String> names = query.contains("db.labels")
                ? List.of("label")
                : query.contains("db.relationshipTypes")
                        ? List.of("relationshipType")
                        : query.contains("apoc.meta.schema") ? List.of("value") : Content.USUAL_FIELDS;
        return names.stream()
                .map(name -> new Column(name, value(name, query, content), false))
                .toList();
    }

    private static Column column(List<MatchResult> item, String query, Content content) {
        boolean aliased = item.size() > 2 && is(item.get(item.size() - 2), "as");
        List<MatchResult> expression = aliased ? item.subList(0, item.size() - 2) : item;
        String name = aliased
                ? item.getLast().group().replace("`", "")
                : query.substring(item.getFirst().start(), item.getLast().end());
        String first = expression.getFirst().group();
        if (expression.size() == 1 && first.matches("[A-Za-z_]\\w*") && namesANode(first, query)) {
            return new Column(name, content.record(), true);
        }
        String call = expression.size() > 1 && is(expression.get(1), "(") ? first.toLowerCase(Locale.ROOT) : "";
        JsonNode value = switch (call) {
            case "count", "sum", "avg", "size" -> IntNode.valueOf(1);
            case "collect", "labels", "keys" -> Json.array().add(content.canary());
            case "properties" -> content.record();
            default ->
                first.matches("\\d{1,9}") ? IntNode.valueOf(Integer.parseInt(first)) : value(name, query, content);
        };
        return new Column(name, value, false);
    }

    private static boolean namesANode(String variable, String query) {
        return IntStream.of(')', ':', ' ', '{').anyMatch(next -> query.contains("(" + variable + (char) next));
    }

    private static JsonNode value(String name, String query, Content content) {
        if (name.equals("value") && query.contains("apoc.meta.schema")) {
            ObjectNode schema = Json.object();
            ObjectNode label =
                    schema.putObject(content.canary()).put("type", "node").put("count", 1);
            label.putArray("labels");
            label.putObject("relationships");
            label.putObject("properties")
                    .putObject("name")
                    .put("type", "STRING")
                    .put("indexed", false);
            return schema;
        }
        if (name.matches("versions?") && query.contains("dbms.components")) {
            return name.equals("version")
                    ? TextNode.valueOf(VERSION)
                    : Json.array().add(VERSION);
        }
        return content.value(name);
    }

    private static boolean is(MatchResult token, String word) {
        return token.group().equalsIgnoreCase(word);
    }
}
