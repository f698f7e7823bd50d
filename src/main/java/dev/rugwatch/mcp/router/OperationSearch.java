package dev.rugwatch.mcp.router;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Splitter;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Words;
import dev.rugwatch.recording.Call;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Asks a router's finders until they name nothing new. */
final class OperationSearch {
    static final int MOST_OPERATIONS = 500;
    private static final int MOST_QUESTIONS = 1_500;
    private static final int MOST_WORDS = 150;

    /** A search that matches parts of words answers the vowels with nearly everything. */
    private static final List<String> FIRST_WORDS = List.of(
            "*", "e", "a", "i", "o", "list", "get", "create", "update", "delete", "search", "send", "add", "set",
            "remove", "find");

    private final List<Finder> finders;
    private final Executor executor;
    private final Routers.Server server;
    private final Set<List<Object>> fruitless;
    private final Map<String, Page.Entry> entries = new LinkedHashMap<>();
    private final Set<String> groups = new HashSet<>();
    private final Set<List<Object>> asked = new HashSet<>();
    private boolean cutOff;

    /** @param fruitless questions that taught nothing in an earlier launch; more are added */
    OperationSearch(List<Finder> finders, Executor executor, Routers.Server server, Set<List<Object>> fruitless) {
        this.finders = finders;
        this.executor = executor;
        this.server = server;
        this.fruitless = fruitless;
    }

    /** @param beside what the server lists, whose words are worth searching for */
    List<Page.Entry> run(List<Surface> beside) {
        executor.choices().forEach(name -> note(new Page.Entry(name, Json.object(), Optional.empty())));
        for (Finder finder : finders) {
            ask(finder, finder.everything(), "");
            finder.choices().forEach(choice -> ask(finder, finder.naming(choice), choice));
        }
        Set<String> searched = new HashSet<>();
        for (int before = -1; before < entries.size() && !cutOff; ) {
            before = entries.size();
            for (String word : words(beside)
                    .filter(word -> !searched.contains(word))
                    .limit(MOST_WORDS - searched.size())
                    .toList()) {
                searched.add(word);
                finders.stream().filter(Finder::searches).forEach(finder -> ask(finder, finder.searching(word), ""));
            }
            for (String name : List.copyOf(entries.keySet())) {
                finders.stream()
                        .filter(finder -> finder.takesAName() && lacksSchema(name))
                        .forEach(finder -> ask(finder, finder.naming(name), name));
            }
        }
        // Where some have a schema, a name without one is a heading or a label.
        boolean described =
                entries.values().stream().anyMatch(entry -> entry.schema().isPresent());
        return entries.values().stream()
                .filter(entry -> entry.schema().isPresent()
                        || executor.choices().contains(entry.name())
                        || (!groups.contains(entry.name()) && (!described || cutOff)))
                .toList();
    }

    private boolean lacksSchema(String name) {
        return Optional.ofNullable(entries.get(name))
                .flatMap(Page.Entry::schema)
                .isEmpty();
    }

    /** The words of operations' names first, since an operation's siblings share them. */
    private Stream<String> words(List<Surface> beside) {
        Stream<String> prose = Stream.of(
                        entries.keySet().stream(),
                        Stream.of(String.join(" ", FIRST_WORDS)),
                        beside.stream()
                                .map(item -> item.definition()
                                        .path("description")
                                        .asText(item.definition().asText())),
                        finders.stream()
                                .flatMap(finder -> finder.tool.definition().findValuesAsText("description").stream()),
                        entries.values().stream()
                                .map(entry -> entry.listed().path("description").asText()))
                .flatMap(texts -> texts)
                .flatMap(text -> Splitter.on(' ').splitToStream(Words.of(text)))
                .filter(word -> word.length() > 2);
        return Stream.concat(FIRST_WORDS.stream(), prose).distinct().limit(MOST_WORDS / (entries.isEmpty() ? 2 : 1));
    }

    private void ask(Finder finder, Call.Arguments first, String name) {
        Optional<Call.Arguments> next = Optional.of(first);
        Set<JsonNode> pages = new HashSet<>();
        while (next.isPresent() && !cutOff) {
            List<Object> question = List.of(finder.tool.name(), next.get().json());
            if (!pages.add(next.get().json())) {
                server.gap("the pages of " + finder.tool.name() + " go round in a circle");
            }
            if (fruitless.contains(question) || !asked.add(question)) {
                return;
            }
            if (asked.size() > MOST_QUESTIONS) {
                stop(MOST_QUESTIONS + " questions");
                return;
            }
            Page page = server.ask(finder.tool, next.get())
                    .map(result -> Page.of(result, executor.nameProperty(), name))
                    .orElse(new Page(List.of(), Optional.empty()));
            List<Page.Entry> news = new ArrayList<>(page.entries());
            news.removeIf(entry -> !note(entry));
            if (page.entries().stream().anyMatch(entry -> !entry.name().equals(name))
                    && lacksSchema(name)
                    && !news.isEmpty()) {
                groups.add(name);
            }
            // Only a cursor says that there is more.
            boolean goesOn = !news.isEmpty() || (page.cursor().isPresent() && first.equals(finder.everything()));
            if (!goesOn) {
                fruitless.add(question);
            }
            next = goesOn ? finder.after(next.get(), page) : Optional.empty();
        }
    }

    /** Returns whether it was news. */
    private boolean note(Page.Entry entry) {
        Page.Entry known = entries.get(entry.name());
        if (server.madeFromAReply(entry.name())
                || (known != null
                        && (known.schema().isPresent() || entry.schema().isEmpty()))) {
            return false;
        }
        if (known == null && entries.size() >= MOST_OPERATIONS) {
            stop(MOST_OPERATIONS + " operations");
            return false;
        }
        ObjectNode listed = Json.object();
        Stream.concat(Stream.of(entry), Stream.ofNullable(known))
                .flatMap(said -> said.listed().propertyStream())
                .filter(field -> !field.getValue().equals(TextNode.valueOf("")))
                .forEach(field -> listed.putIfAbsent(field.getKey(), field.getValue()));
        entries.put(entry.name(), new Page.Entry(entry.name(), listed, entry.schema()));
        return true;
    }

    private void stop(String cap) {
        cutOff = true;
        server.gap("the search for what " + executor.tool().name() + " runs was cut off after " + cap);
    }
}
