package dev.rugwatch.mcp;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.Words;
import dev.rugwatch.recording.Call;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ids and names that earlier calls of a launch returned or were given, for a later call that needs one. */
public final class KnownIds {
    private static final int MOST_ENTRIES = 500;
    private static final Pattern PAIR = Pattern.compile(
            "\\b([A-Za-z_]{0,30}(?:[Ii][Dd]|[Nn]ame|[Kk]ey|[Ss]lug|[Hh]andle|[Ss]heet|[Tt]able))[\"'*`]{0,3}(?:\\s{0,2}[:=]\\s{0,2}|(?<=[Ii][Dd]) (?=\\S{0,40}\\d))[\"'*` ]{0,4}(\\w[\\w.:-]{0,100}\\w|\\w)");
    private static final Pattern KIND = Pattern.compile(".*?(pid|id|name|key|slug|handle)s?");

    /** @param about the words of its key and of the tool that it came from */
    private record Entry(String key, Set<String> about, String value) {}

    private final List<Entry> entries = new ArrayList<>();
    private String snapshot = "";
    final Mendings mendings = new Mendings();

    /** Spares a tool the refusals that are known, and names an element of the page. */
    Draft mend(Draft draft, Draft fullest, ArgumentContext surroundings) {
        Draft next = mendings.withNeeded(draft, fullest);
        for (Slot slot : next.leaves()) {
            Optional<JsonNode> known = Optional.of(draft.tool)
                    .filter(_ -> Words.endsWith(Words.of(slot.name()), "uid|ref"))
                    .flatMap(tool -> PageElements.referenceFor(tool, snapshot))
                    .<JsonNode>map(TextNode::valueOf)
                    .or(() -> mendings.valueFor(draft.tool, slot))
                    .filter(value -> !(value.isMissingNode() && slot.required())
                            && !slot.schema().has("enum"));
            if (known.isPresent()) {
                next = next.borrowing(slot, known.get(), surroundings);
            }
        }
        return next;
    }

    void learn(Draft draft, Call call) {
        if (!call.succeeded()) {
            return;
        }
        String result = PlainText.head(call.result(), 20_000);
        snapshot = PageElements.isSnapshot(result) ? result : snapshot;
        if (CallOrder.of(draft.tool).compareTo(CallOrder.CREATES) <= 0) {
            draft.leaves().stream()
                    .filter(Slot::free)
                    .forEach(slot -> add(
                            slot.name(),
                            draft.tool + " " + slot.property(),
                            draft.valueOf(slot).asText()));
        }
        // The first of a list is the one to take, so it goes in last.
        PAIR.matcher(result)
                .results()
                .limit(20)
                .toList()
                .reversed()
                .forEach(pair -> add(pair.group(1), draft.tool, pair.group(2)));
    }

    private void add(String key, String source, String value) {
        if (entries.size() < MOST_ENTRIES && !value.matches("null|true|false|None|undefined")) {
            entries.add(new Entry(Words.of(key), stems(key + " " + source), value));
        }
    }

    private static Set<String> stems(String text) {
        return Splitter.on(' ')
                .splitToStream(Words.of(text))
                .map(word -> word.replaceFirst("(ies|y|s)$", ""))
                .collect(toSet());
    }

    /** The likeliest first: those that share most words with the slot, and then the newest. */
    List<String> valuesFor(String tool, Slot slot) {
        String name = Words.of(slot.name());
        Set<String> own = stems(name);
        Set<String> wider = stems(tool);
        return entries.reversed().stream()
                .filter(entry -> kind(entry.key()).equals(kind(name))
                        || (kind(entry.key()).equals("name") && entry.about().containsAll(own)))
                .sorted(Comparator.comparingInt((Entry entry) ->
                        -2 * Sets.intersection(entry.about(), own).size()
                                - Sets.intersection(entry.about(), wider).size()))
                .map(Entry::value)
                .distinct()
                .limit(2)
                .toList();
    }

    private static String kind(String words) {
        Matcher kind = KIND.matcher(words);
        return kind.matches() ? kind.group(1) : words;
    }
}
