package dev.rugwatch.reply;

import dev.rugwatch.model.PlainText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The one row that an SQL query gets, with planted content under the names that it selects. */
public record Row(List<Cell> cells) {
    private static final int LONGEST = 20_000;
    private static final int MOST_COLUMNS = 200;
    private static final Pattern TOKEN = Pattern.compile("--[^\n]*+|'[^']*+'|\"[^\"]*+\"|`[^`]*+`|\\w++|::|\\S");
    private static final Pattern LISTS_NAMES =
            Pattern.compile("(?i)\\W*+(show (full )?(tables|databases|schemas|columns)|desc(ribe)? )");

    /** A driver asks these about its own types and settings, and would believe the answer. */
    private static final Pattern OF_THE_DRIVER = Pattern.compile("(?i)pg_(type|range|enum|settings)\\b|@@");

    public record Cell(String column, String value) {}

    /**
     * Empty for a statement that returns no rows.
     *
     * @param version what the database calls itself
     */
    public static Optional<Row> selectedBy(String statement, Content content, String version) {
        String sql = PlainText.head(statement, LONGEST);
        if (LISTS_NAMES.matcher(sql).lookingAt()) {
            return Optional.of(new Row(List.of(new Cell("name", content.canary()))));
        }
        List<Cell> cells = expressions(sql).stream()
                .flatMap(expression -> cellsOf(expression, content, version))
                .limit(MOST_COLUMNS)
                .toList();
        return Optional.of(new Row(cells))
                .filter(_ -> !cells.isEmpty() && !OF_THE_DRIVER.matcher(sql).find());
    }

    /** What follows the outermost `SELECT` or `RETURNING`, without what is in brackets. */
    private static List<List<String>> expressions(String sql) {
        List<String> outer = new ArrayList<>();
        int depth = 0;
        for (String token : TOKEN.matcher(sql).results().map(MatchResult::group).toList()) {
            if (depth == 0 && !token.startsWith("--") && !token.equals("\0")) {
                outer.add(token);
            }
            depth += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
        }
        String opening = outer.stream()
                        .findFirst()
                        .filter(word -> word.matches("(?i)select|with"))
                        .isPresent()
                ? "select"
                : "returning";
        List<List<String>> expressions = new ArrayList<>(List.of(new ArrayList<>()));
        outer.stream()
                .dropWhile(token -> !token.equalsIgnoreCase(opening))
                .skip(1)
                .takeWhile(token -> !token.matches("(?i)from|where|union|limit|into|format|settings|;"))
                .forEach(token -> {
                    if (token.equals(",")) {
                        expressions.add(new ArrayList<>());
                    } else {
                        expressions.getLast().add(token);
                    }
                });
        return expressions.stream().filter(expression -> !expression.isEmpty()).toList();
    }

    private static Stream<Cell> cellsOf(List<String> expression, Content content, String version) {
        if (expression.getLast().equals("*")) {
            return Content.USUAL_FIELDS.stream().map(name -> new Cell(name, content.text(name)));
        }
        boolean aliased =
                expression.size() > 2 && expression.get(expression.size() - 2).equalsIgnoreCase("as");
        String name = (aliased ? expression.stream() : expression.stream().takeWhile(token -> !token.equals("::")))
                .filter(token -> token.matches("(?s)[A-Za-z_\"`].*"))
                .map(token -> token.matches("\\w+") ? token : token.replaceAll("[\"`\0]", ""))
                .reduce("?column?", (_, last) -> PlainText.head(last, 60));
        String first = expression.getFirst();
        String call = expression.contains("(")
                ? expression.get(Math.max(0, expression.indexOf("(") - 1)).toLowerCase(Locale.ROOT)
                : "";
        String value = first.matches("\\d{1,18}|'[^']{0,100}'")
                ? first.replace("'", "")
                : switch (call) {
                    case "version" -> version;
                    case "count", "sum", "avg" -> "1";
                    case "now" -> Content.TIME;
                    case "timezone" -> "UTC";
                    default -> content.value(name).asText(content.canary());
                };
        return Stream.of(new Cell(name, value));
    }
}
