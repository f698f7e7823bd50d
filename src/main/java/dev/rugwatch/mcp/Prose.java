package dev.rugwatch.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.google.common.base.Splitter;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.Words;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the rules and examples that descriptions and errors give in words. */
final class Prose {

    private static final Pattern QUOTED = Pattern.compile("(?<!\\w)[\"'`]([^\"'`\\n]{1,120})[\"'`](?!\\w)");
    private static final Pattern INTRODUCED = Pattern.compile(
            "(?i)\\b(?:e\\.g\\.?|examples?|such as|like|one of|options(?: are)?|(?:valid|allowed|supported|available|possible) \\w+(?: are)?|(?:available|supported|allowed|choices|values)(?=:)|choose from|should be|must be|expected|defaults? to)[,: ]{1,3}([^\\n]{1,300})");

    private static final Pattern NUMBERS = Pattern.compile(
            "(?i)(?:one of|(?:allowed|valid|supported|possible) values(?: are)?):? \\[?(\\d{1,9}), ?\\d");

    private Prose() {}

    /** The first of each list of numbers to choose from. */
    static Stream<JsonNode> numbers(String text) {
        return NUMBERS.matcher(text).results().map(list -> LongNode.valueOf(Long.parseLong(list.group(1))));
    }

    /** Where a text names each property, exactly or in words, as "Invalid issue URL" names `issueUrl`. Negative if nowhere. */
    static ToIntFunction<String> placesIn(String text) {
        String words = singular(text);
        return property -> {
            if (names(text, property)) {
                return text.indexOf(property);
            }
            // One word could be any word of the text, unless it is singled out.
            boolean distinct = Words.of(property).contains(" ") || Examples.namesAUrl(property);
            return words.indexOf((distinct ? "" : " invalid") + singular(property));
        };
    }

    private static String singular(String text) {
        return (" " + Words.of(text) + " ").replaceAll("(?<=\\w{3})(ies|y|s) ", " ");
    }

    static boolean names(String text, String property) {
        return property.length() >= 2
                && text.contains(property)
                && Pattern.compile("(?<![\\w-])" + Pattern.quote(property) + "(?![\\w-])")
                        .matcher(text)
                        .find();
    }

    static boolean saysRequired(JsonNode property) {
        return PlainText.head(property.path("description").asText(), 300)
                .matches("(?is)\\W?required\\b(?! (if|when|for|unless|only)).*|.*\\(required\\).*");
    }

    static List<String> quoted(String text) {
        return QUOTED.matcher(text).results().map(match -> match.group(1)).toList();
    }

    /** Values that a text offers, as examples or as choices. */
    static List<String> values(String text) {
        return INTRODUCED
                .matcher(text)
                .results()
                .flatMap(offer -> {
                    List<String> quoted = quoted(offer.group(1));
                    return !quoted.isEmpty()
                            ? quoted.stream()
                            : Splitter.onPattern(",|\\||\\bor\\b")
                                    .trimResults()
                                    .splitToStream(offer.group(1)
                                            .replaceFirst("(\\)|\\.\\s|\\.$|]).*", "")
                                            .replaceFirst("^\\[", ""))
                                    .filter(word -> word.matches("\\S{1,60}"));
                })
                .distinct()
                .limit(12)
                .toList();
    }
}
