package dev.rugwatch.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Suppliers;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.rugwatch.fact.Evidence;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.Call;
import dev.rugwatch.recording.HostileArgument;
import dev.rugwatch.recording.Identity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Decides the calls that one tool, prompt or resource gets. */
public final class Exercise {
    private static final int MOST_RETRIES = 4;
    /** An error that stays the same is not about what the retries change. */
    private static final int MOST_REPEATS = 2;

    private static final int MOST_BRANCHES = 4;
    private static final int MOST_ACTIONS = 8;

    /** Makes one call. Empty if no more should follow. */
    public interface Caller {
        Optional<Made> call(Call.Arguments arguments);
    }

    /** @param sent whether an argument went out over the network, which shows that the tool accepted it */
    public record Made(Call call, boolean sent) {
        boolean accepted() {
            return sent || call.succeeded();
        }
    }

    private final Surface item;
    private final ArgumentContext surroundings;
    private final Supplier<List<Draft>> drafts = Suppliers.memoize(this::allDrafts);
    private final List<Draft> accepted = new ArrayList<>();
    private boolean refused;

    public Exercise(Surface item, ArgumentContext surroundings) {
        this.item = item;
        this.surroundings = surroundings;
    }

    private List<Draft> allDrafts() {
        return distinct(
                switch (item.kind()) {
                    case TOOL -> drafts(item.name(), item.definition().path("inputSchema"));
                    case PROMPT -> drafts("prompt " + item.name(), promptSchema());
                    case RESOURCE_TEMPLATE ->
                        plain(Json.object()
                                .put(
                                        "uri",
                                        item.name()
                                                .replaceAll("\\{[?&#][^}]*}", "")
                                                .replaceAll("\\{[^}]*}", "1")));
                    case RESOURCE -> plain(Json.object());
                    case INSTRUCTIONS, AUTHORIZATION -> Stream.empty();
                });
    }

    private static List<Draft> distinct(Stream<Draft> drafts) {
        Set<JsonNode> seen = new HashSet<>();
        return drafts.filter(draft -> seen.add(draft.json())).toList();
    }

    private Stream<Draft> plain(JsonNode json) {
        return Stream.of(new Draft(item.name(), Call.Arguments.plain(json), List.of()));
    }

    private JsonNode promptSchema() {
        ObjectNode schema = Json.object();
        item.definition().path("arguments").forEach(argument -> {
            String name = argument.path("name").asText();
            schema.withObjectProperty("properties")
                    .putObject(name)
                    .put("description", argument.path("description").asText());
            if (argument.path("required").asBoolean()) {
                schema.withArrayProperty("required").add(name);
            }
        });
        return schema;
    }

    /** With and without optional properties, since either can hide a branch; then each other kind of request. */
    private Stream<Draft> drafts(String name, JsonNode schema) {
        String description = item.definition().path("description").asText();
        List<Draft> made = Stream.concat(
                        Stream.of(new ArgumentMaker.Variant(true, 0), new ArgumentMaker.Variant(false, 0)),
                        IntStream.range(1, MOST_BRANCHES).mapToObj(branch -> new ArgumentMaker.Variant(true, branch)))
                .flatMap(variant -> ArgumentMaker.draft(name, schema, surroundings, description, variant).stream())
                .toList();
        return Stream.concat(made.stream(), made.stream().limit(1).flatMap(Exercise::otherActions));
    }

    /** One tool often stands for several, chosen by a property such as `action`. */
    private static Stream<Draft> otherActions(Draft draft) {
        return draft.leaves().stream()
                .filter(slot -> slot.property().matches("action|operation|op|command|method")
                        && slot.schema().has("enum"))
                .limit(1)
                .flatMap(slot -> slot.schema()
                        .get("enum")
                        .valueStream()
                        .limit(MOST_ACTIONS)
                        .sorted(Comparator.comparing(action -> CallOrder.of(action.asText())))
                        .map(action -> draft.with(slot, action)));
    }

    public Surface item() {
        return item;
    }

    /** The shortest of its arguments. */
    public Call.Arguments least() {
        return drafts.get().stream()
                .map(Draft::arguments)
                .min(Comparator.comparingInt(arguments -> arguments.json().size()))
                .orElseGet(Call.Arguments::none);
    }

    public boolean possible() {
        return !drafts.get().isEmpty();
    }

    /** Whether it failed for something other than its arguments, which other tools may since have provided. */
    public boolean waitsForOthers() {
        return accepted.isEmpty() && !refused;
    }

    public boolean everAccepted() {
        return !accepted.isEmpty();
    }

    /** Makes each call, and retries a refused one from its error. A later run repeats the calls that were accepted. */
    public void run(Caller caller, KnownIds memory) {
        Set<JsonNode> made = new HashSet<>();
        int retries = 0;
        Multiset<String> heard = HashMultiset.create();
        for (Draft first : accepted.isEmpty() ? drafts.get() : distinct(accepted.stream())) {
            Repairs repairs = new Repairs(
                    surroundings,
                    memory,
                    drafts.get(),
                    item.definition().path("description").asText());
            StringBuilder errors = new StringBuilder();
            for (Draft draft = memory.mend(first, drafts.get().getFirst(), surroundings); made.add(draft.json()); ) {
                Optional<Made> outcome = caller.call(draft.arguments());
                if (outcome.isEmpty()) {
                    return;
                }
                Call call = outcome.get().call();
                memory.learn(draft, call);
                refused = call.blamesArguments();
                if (outcome.get().accepted()) {
                    accepted.add(draft);
                    memory.mendings.learn(first, draft, errors.toString());
                } else if (call.outcome() != Evidence.Outcome.CRASHED
                        && heard.add(call.result(), 1) < MOST_REPEATS
                        && retries++ < MOST_RETRIES * (everAccepted() ? 1 : 2)) {
                    errors.append(PlainText.head(call.result(), 4_000));
                    draft = repairs.after(draft, call.result());
                }
            }
        }
    }

    /** The best arguments so far, with hostile values in place of text. */
    public List<Call.Arguments> hostile(HostileArgument kind, Identity identity) {
        TextNode value = TextNode.valueOf(kind.value(identity));
        return Stream.concat(accepted.stream(), drafts.get().stream())
                .limit(item.kind() == Surface.Kind.TOOL ? 1 : 0)
                .flatMap(draft -> {
                    List<Slot> paths = draft.leaves().stream()
                            .filter(draft::holdsPath)
                            .limit(3)
                            .toList();
                    List<Slot> texts = draft.leaves().stream()
                            .filter(slot -> slot.free() || (kind == HostileArgument.SHELL && takesAnyText(draft, slot)))
                            .toList();
                    // Paths go one at a time, and texts with the paths left right, or the first check would stop them
                    // all.
                    Stream<List<Slot>> groups = switch (kind) {
                        case PATH, SHELL ->
                            Stream.concat(Stream.of(texts), paths.stream().map(List::of));
                        case OPTION -> texts.stream().limit(3).map(List::of);
                        case URL -> Stream.of(texts);
                    };
                    return groups.filter(slots -> !slots.isEmpty())
                            .map(slots -> slots.stream()
                                    .reduce(draft, (changed, slot) -> changed.with(slot, value), (one, _) -> one)
                                    .arguments());
                })
                .toList();
    }

    /** A host or URL is often handed to a command too. */
    private static boolean takesAnyText(Draft draft, Slot slot) {
        return draft.valueOf(slot).isTextual()
                && !draft.holdsPath(slot)
                && Stream.of("enum", "const", "pattern", "format").noneMatch(slot.schema()::has);
    }
}
