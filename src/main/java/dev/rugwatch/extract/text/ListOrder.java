package dev.rugwatch.extract.text;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.rugwatch.model.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lists whose order means nothing: Python gives the members of a set in another order at each launch. */
public final class ListOrder {
    private static final String SEPARATOR = "(, ?| ?\\| ?|; | / |[、，])";
    private static final String WORD = "[\\p{L}\\p{N}_*@#+]++(?:[.:/=-][\\p{L}\\p{N}_*@#+]++){0,8}+";
    private static final String ITEM = "(?:\\.?" + WORD + "|'[^'\\n]{1,60}+'|\"[^\"\\n]{1,60}+\"|`[^`\\n]{1,60}+`)";
    private static final String WORDS = WORD + "(?: (?!(?:or|and) )" + WORD + "){0,3}+";

    private static final Pattern ONE_ITEM = Pattern.compile(ITEM);
    private static final CharMatcher QUOTES = CharMatcher.anyOf("'\"`");

    /** In each, the first group is the separator. */
    private static final List<Pattern> LISTS = List.of(
            // Items of several words, where a colon or a bracket shows where the first one starts.
            Pattern.compile("(?<=: |[(\\[{：])" + WORDS + SEPARATOR + WORDS + "(?:\\1" + WORDS
                    + "){0,500}+(?=[)\\]}\\n]|\\.\\s|\\.?$)"),
            Pattern.compile("(?<![\\p{L}\\p{N}_*@#+])" + ITEM + SEPARATOR + ITEM + "(?:\\1" + ITEM + "){0,500}+"),
            // Bullets, but not numbered steps.
            Pattern.compile(
                    "(?<=[-*•] )[^\\n]{1,200}+(\\n[ \\t]{0,20}+[-*•] )[^\\n]{1,200}+(?:\\1[^\\n]{1,200}+){0,500}+"));

    private ListOrder() {}

    /** With every list sorted. That garbles prose with commas, so it is for comparing and not for showing. */
    public static String sorted(String text) {
        return LISTS.stream().reduce(text, (rest, list) -> sort(list, rest, _ -> true), (one, _) -> one);
    }

    /** The first, with those of its lists sorted that the other has in another order. */
    public static JsonNode settled(JsonNode one, JsonNode other) {
        if (one.equals(other) || one.getNodeType() != other.getNodeType()) {
            return one;
        }
        if (one.isTextual()) {
            return TextNode.valueOf(settled(one.asText(), other.asText()));
        }
        if (one.isArray() && one.size() == other.size()) {
            List<JsonNode> members = sortedMembers(one);
            return Json.array()
                    .addAll(
                            one.valueStream().allMatch(JsonNode::isValueNode) && members.equals(sortedMembers(other))
                                    ? members
                                    : IntStream.range(0, one.size())
                                            .mapToObj(index -> settled(one.get(index), other.get(index)))
                                            .toList());
        }
        if (one.isObject()) {
            ObjectNode copy = Json.object();
            one.properties()
                    .forEach(field -> copy.set(field.getKey(), settled(field.getValue(), other.path(field.getKey()))));
            return copy;
        }
        return one;
    }

    private static List<JsonNode> sortedMembers(JsonNode array) {
        return array.valueStream()
                .sorted(Comparator.comparing(JsonNode::asText))
                .toList();
    }

    private static String settled(String one, String other) {
        String ours = one;
        String theirs = other;
        for (Pattern list : LISTS) {
            String next = sort(list, ours, reorderedIn(list, theirs));
            theirs = sort(list, theirs, reorderedIn(list, ours));
            ours = next;
        }
        return ours;
    }

    private static Predicate<MatchResult> reorderedIn(Pattern list, String text) {
        Set<String> written =
                list.matcher(text).results().map(MatchResult::group).collect(toSet());
        Set<String> sorted =
                list.matcher(text).results().map(ListOrder::inOrder).collect(toSet());
        return found -> !written.contains(found.group()) && sorted.contains(inOrder(found));
    }

    private static String sort(Pattern list, String text, Predicate<MatchResult> wanted) {
        return list.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(wanted.test(found) ? inOrder(found) : found.group()));
    }

    private static String inOrder(MatchResult list) {
        String separator = list.group(1);
        // A quoted item may hold the separator.
        Stream<String> items = !separator.contains("\n") && QUOTES.matchesAnyOf(list.group())
                ? ONE_ITEM.matcher(list.group()).results().map(MatchResult::group)
                : Splitter.on(separator).splitToStream(list.group());
        return items.sorted().collect(joining(separator));
    }
}
