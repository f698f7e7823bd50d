package dev.rugwatch.reply;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rugwatch.model.Json;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a statement gets from ClickHouse, in the format that it asks for. Text is one character for each byte. */
public final class ClickHouseReplies {
    private static final String VERSION = "25.8.1.1";
    private static final Pattern FORMAT = Pattern.compile("(?i)\\bFORMAT\\s++(\\w++)(?=[\\s;]*+$|\\s++SETTINGS\\b)");
    private static final Pattern NO_ROWS = Pattern.compile("(?i)\\bLIMIT\\s++0\\b");
    private static final Pattern DESCRIBE = Pattern.compile("(?i)\\s*+desc(ribe)?\\s");
    private static final Pattern INSERT = Pattern.compile("(?i)\\s*+insert\\s");

    /** Drivers refuse to send a setting that the server does not list. */
    private static final List<String> SETTINGS = List.of(
            "readonly",
            "max_execution_time",
            "max_result_rows",
            "max_result_bytes",
            "max_rows_to_read",
            "max_memory_usage",
            "max_threads",
            "async_insert",
            "wait_for_async_insert");

    private record Table(List<String> columns, List<List<JsonNode>> rows) {
        List<String> types() {
            return IntStream.range(0, columns.size())
                    .mapToObj(index ->
                            !rows.isEmpty() && rows.getFirst().get(index).isInt() ? "UInt32" : "String")
                    .toList();
        }
    }

    private ClickHouseReplies() {}

    /**
     * @param usualFormat for a statement that names none
     * @param askedEnough counts a question, and tells when it should get no rows
     */
    public static String to(String sql, String usualFormat, Content content, Predicate<Object> askedEnough) {
        if (INSERT.matcher(sql).lookingAt()) {
            return "";
        }
        String format =
                FORMAT.matcher(sql).results().map(match -> match.group(1)).reduce(usualFormat, (_, last) -> last);
        return write(select(sql, content, askedEnough), format.toLowerCase(Locale.ROOT));
    }

    private static Table select(String sql, Content content, Predicate<Object> askedEnough) {
        if (sql.contains("system.settings")) {
            return new Table(
                    List.of("name", "value", "readonly"),
                    SETTINGS.stream()
                            .map(name -> List.<JsonNode>of(
                                    TextNode.valueOf(name), TextNode.valueOf("0"), IntNode.valueOf(0)))
                            .toList());
        }
        if (DESCRIBE.matcher(sql).lookingAt()) {
            return new Table(
                    List.of(
                            "name",
                            "type",
                            "default_type",
                            "default_expression",
                            "comment",
                            "codec_expression",
                            "ttl_expression"),
                    Content.USUAL_FIELDS.stream()
                            .map(name -> texts(List.of(name, "String", "", "", content.canary(), "", "")))
                            .toList());
        }
        return Row.selectedBy(sql, content, VERSION)
                .map(row -> new Table(
                        row.cells().stream().map(Row.Cell::column).toList(),
                        // A driver asks for the version each time that it connects.
                        NO_ROWS.matcher(sql).find() || (!sql.contains("version()") && askedEnough.test(row))
                                ? List.of()
                                : List.of(row.cells().stream()
                                        .map(ClickHouseReplies::typed)
                                        .toList())))
                .orElse(new Table(List.of(), List.of()));
    }

    private static JsonNode typed(Row.Cell cell) {
        return cell.value().matches("\\d{1,9}")
                ? IntNode.valueOf(Integer.parseInt(cell.value()))
                : TextNode.valueOf(cell.value());
    }

    private static List<JsonNode> texts(List<String> values) {
        return values.stream().<JsonNode>map(TextNode::valueOf).toList();
    }

    private static String write(Table table, String format) {
        if (format.equals("native")) {
            return table.columns().isEmpty() ? "" : block(table);
        }
        Function<List<JsonNode>, JsonNode> json =
                row -> format.contains("compact") ? Json.array().addAll(row) : named(table.columns(), row);
        if (format.startsWith("json") && !format.contains("eachrow")) {
            ObjectNode whole = Json.object();
            ArrayNode meta = whole.putArray("meta");
            List<String> types = table.types();
            for (int index = 0; index < types.size(); index++) {
                meta.addObject().put("name", table.columns().get(index)).put("type", types.get(index));
            }
            whole.putArray("data").addAll(table.rows().stream().map(json).toList());
            whole.put("rows", table.rows().size());
            whole.putObject("statistics").put("elapsed", 0).put("rows_read", 1).put("bytes_read", 1);
            return whole + "\n";
        }
        int headings = format.endsWith("withnamesandtypes") ? 2 : format.endsWith("withnames") ? 1 : 0;
        return Stream.concat(
                        Stream.of(texts(table.columns()), texts(table.types())).limit(headings), table.rows().stream())
                .map(row ->
                        format.startsWith("json") ? json.apply(row).toString() : line(row, format.startsWith("csv")))
                .map(line -> line + "\n")
                .collect(joining());
    }

    private static ObjectNode named(List<String> columns, List<JsonNode> row) {
        ObjectNode object = Json.object();
        IntStream.range(0, row.size()).forEach(index -> object.set(columns.get(index), row.get(index)));
        return object;
    }

    private static String line(List<JsonNode> row, boolean csv) {
        return row.stream()
                .map(JsonNode::asText)
                .map(text -> csv ? '"' + text.replace("\"", "\"\"") + '"' : text.replaceAll("[\\\\\t\n]", "\\\\$0"))
                .collect(joining(csv ? "," : "\t"));
    }

    /** The Native format: how many columns and rows, then each column's name, type and values. */
    private static String block(Table table) {
        StringBuilder block = new StringBuilder(
                varint(table.columns().size()) + varint(table.rows().size()));
        List<String> types = table.types();
        for (int index = 0; index < types.size(); index++) {
            block.append(sized(table.columns().get(index))).append(sized(types.get(index)));
            for (List<JsonNode> row : table.rows()) {
                block.append(
                        row.get(index).isInt()
                                ? uint32(row.get(index).asInt())
                                : sized(row.get(index).asText()));
            }
        }
        return block.toString();
    }

    private static String sized(String text) {
        return varint(text.length()) + text;
    }

    private static String varint(int number) {
        return number < 0x80 ? String.valueOf((char) number) : (char) (0x80 | (number & 0x7f)) + varint(number >> 7);
    }

    private static String uint32(int number) {
        return IntStream.of(0, 8, 16, 24)
                .mapToObj(shift -> Character.toString((number >> shift) & 0xff))
                .collect(joining());
    }
}
