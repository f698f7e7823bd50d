package dev.rugwatch.web;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import com.google.common.collect.Sets;
import dev.rugwatch.fact.Behavior;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Versions;
import dev.rugwatch.model.PlainText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The requests and the text for the model that differ between two manifests, laid out to be read. */
public record Changes(List<Route> routes, List<Item> items, int omitted) {

    private static final int MOST_SHOWN = 60;
    /** Comparing takes time that grows with the square of this. */
    private static final int MOST_WORDS = 1_500;

    /** With its space, so that a rewritten phrase is one change and not one for each word. */
    private static final Pattern WORD = Pattern.compile("(?s)(?:[\\p{L}\\p{N}_]+|\\p{Cf}+|.) ?");

    /** @param mark `ins`, `del` or `same` */
    public record Piece(String mark, Prose text) {}

    public record Route(String route, List<Piece> before, List<Piece> after) {}

    public record Item(String name, String change, List<Field> fields) {}

    public record Field(String path, List<Piece> pieces) {}

    static Changes between(Manifest before, Manifest after) {
        List<Route> routes = differing(
                requests(before),
                requests(after),
                (route, was, now) -> new Route(route, marked(was, now, "del"), marked(now, was, "ins")));
        List<Item> items = differing(shown(before), shown(after), Changes::item);
        return new Changes(
                routes.stream().limit(MOST_SHOWN).toList(),
                items.stream()
                        .sorted(Comparator.comparing(item -> !item.change().equals("changed")))
                        .limit(MOST_SHOWN)
                        .toList(),
                Math.max(0, routes.size() - MOST_SHOWN) + Math.max(0, items.size() - MOST_SHOWN));
    }

    private interface Comparer<T> {
        T compare(String name, Map<String, String> before, Map<String, String> after);
    }

    private static <T> List<T> differing(
            Map<String, Map<String, String>> before, Map<String, Map<String, String>> after, Comparer<T> comparer) {
        return Sets.union(after.keySet(), before.keySet()).stream()
                .filter(name -> !Objects.equals(before.get(name), after.get(name)))
                .map(name ->
                        comparer.compare(name, before.getOrDefault(name, Map.of()), after.getOrDefault(name, Map.of())))
                .toList();
    }

    /** For each route its lines, by a form of them that a new version number does not change. */
    private static Map<String, Map<String, String>> requests(Manifest manifest) {
        Pattern version = Versions.pattern(manifest.subject().version());
        Map<String, Map<String, String>> routes = new TreeMap<>();
        for (Fact.Request request : Behavior.only(Fact.Request.class, manifest.facts())) {
            Map<String, String> lines =
                    routes.computeIfAbsent(request.route().text(), route -> new TreeMap<>(Map.of("", route)));
            request.fields()
                    .forEach(field -> lines.put(version.matcher(field.text()).replaceAll(Versions.MARK), field.text()));
        }
        return routes;
    }

    private static List<Piece> marked(Map<String, String> lines, Map<String, String> others, String mark) {
        return lines.entrySet().stream()
                .map(line -> new Piece(
                        others.containsKey(line.getKey()) ? "same" : mark,
                        new Prose(PlainText.visible(line.getValue()))))
                .toList();
    }

    private static Map<String, Map<String, String>> shown(Manifest manifest) {
        Map<String, Map<String, String>> items = new TreeMap<>();
        for (Fact.Shown item : Behavior.only(Fact.Shown.class, manifest.facts())) {
            flatten("", item.definition(), items.computeIfAbsent(item.item().text(), _ -> new TreeMap<>()));
        }
        return items;
    }

    /** An item that changed during the scan has more than one text at a path. */
    private static void flatten(String path, JsonNode value, Map<String, String> into) {
        if (value.isObject() && !value.isEmpty()) {
            value.forEachEntry((key, child) -> flatten(path.isEmpty() ? key : path + "." + key, child, into));
        } else {
            into.merge(
                    path.isEmpty() ? "text" : path,
                    value.isTextual() ? value.asText() : value.toString(),
                    (one, other) -> one.equals(other) ? one : one + "\n" + other);
        }
    }

    private static Item item(String name, Map<String, String> before, Map<String, String> after) {
        boolean whole = before.isEmpty() || after.isEmpty();
        return new Item(
                name,
                before.isEmpty() ? "added" : after.isEmpty() ? "removed" : "changed",
                Sets.union(after.keySet(), before.keySet()).stream()
                        .filter(path -> !Objects.equals(before.get(path), after.get(path)))
                        .filter(path -> !whole || path.matches(".*description|text"))
                        .limit(MOST_SHOWN)
                        .map(path ->
                                new Field(path, words(before.getOrDefault(path, ""), after.getOrDefault(path, ""))))
                        .toList());
    }

    private static List<Piece> words(String before, String after) {
        List<Piece> pieces = new ArrayList<>();
        for (AbstractDelta<String> delta :
                DiffUtils.diff(split(before), split(after), true).getDeltas()) {
            boolean same = delta.getType() == DeltaType.EQUAL;
            pieces.add(new Piece(
                    same ? "same" : "del",
                    new Prose(String.join("", delta.getSource().getLines()))));
            if (!same) {
                pieces.add(new Piece(
                        "ins", new Prose(String.join("", delta.getTarget().getLines()))));
            }
        }
        pieces.removeIf(piece -> piece.text().text().isEmpty());
        return pieces;
    }

    /** What lies beyond the limit is one last word. */
    private static List<String> split(String text) {
        List<String> words = new ArrayList<>(WORD.matcher(text)
                .results()
                .limit(MOST_WORDS)
                .map(MatchResult::group)
                .toList());
        words.add(text.substring(words.stream().mapToInt(String::length).sum()));
        return words;
    }
}
