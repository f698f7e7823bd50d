package dev.rugwatch.mcp.router;

import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.knowledge.Routes;
import dev.rugwatch.mcp.ArgumentContext;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Words;
import dev.rugwatch.recording.Call;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The operations that a server keeps behind a tool to find them and a tool to run them, as tools of their own. */
public final class Routers {
    private static final int DEEPEST = 3;
    private static final int MOST_FINDERS = 8;

    public interface Server {
        /** The result of a call; empty if it failed. */
        Optional<JsonNode> ask(Surface tool, Call.Arguments arguments);

        /** A list that the stand-in internet made up names no real operation. */
        boolean madeFromAReply(String name);

        void gap(String what);
    }

    /** What goes over the wire for one call. */
    public record Routed(Surface tool, Call.Arguments arguments) {}

    private record Operation(Executor executor, Page.Entry entry) {}

    private final Map<Surface, Operation> operations = new HashMap<>();
    private final Set<List<Object>> fruitless = new HashSet<>();

    /** Empty for a server that has no router. */
    public List<Surface> discover(List<Surface> listed, ArgumentContext context, Server server) {
        List<Surface> level =
                listed.stream().filter(item -> item.kind() == Surface.Kind.TOOL).toList();
        Set<String> names = level.stream().map(Surface::name).collect(toCollection(HashSet::new));
        Set<String> routers = new HashSet<>();
        List<Surface> found = new ArrayList<>();
        for (int depth = 0; !level.isEmpty(); depth++) {
            List<Executor> candidates = level.stream()
                    .flatMap(tool -> Executor.of(tool, context).stream())
                    .limit(MOST_FINDERS)
                    .toList();
            List<Surface> finders = level.stream()
                    .filter(tool -> candidates.stream()
                            .anyMatch(executor -> !executor.tool().equals(tool) && Finder.serves(tool, executor)))
                    .limit(MOST_FINDERS)
                    .toList();
            List<Executor> executors = candidates.stream()
                    .filter(executor -> routes(executor, finders))
                    .toList();
            if (executors.isEmpty()) {
                break;
            }
            if (depth == DEEPEST || found.size() >= OperationSearch.MOST_OPERATIONS) {
                server.gap("routers within routers were cut off after " + DEEPEST + " levels or "
                        + OperationSearch.MOST_OPERATIONS + " operations");
                break;
            }
            Stream.concat(finders.stream(), executors.stream().map(Executor::tool))
                    .forEach(tool -> routers.add(tool.name()));
            level = new OperationSearch(
                            finders.stream()
                                    .map(tool -> new Finder(tool, context))
                                    .toList(),
                            executors.getFirst(),
                            server,
                            fruitless)
                    .run(listed).stream()
                            // A router that lists itself leads nowhere new.
                            .filter(entry -> !routers.contains(entry.name()))
                            .sorted(Comparator.comparing(Page.Entry::name))
                            .map(entry -> add(new Operation(executorOf(entry, executors), entry), names))
                            .toList();
            found.addAll(level);
        }
        return found;
    }

    /** A tool that takes a name and some data may as well create something of that name. */
    private static boolean routes(Executor executor, List<Surface> finders) {
        boolean runs = Words.has(
                        Words.of(executor.tool().name()),
                        "exec(ute)?|run|call|invoke|dispatch|perform|do|use|request|tool|operation|action|api")
                || finders.stream().anyMatch(executor::mentions);
        return runs && (!finders.isEmpty() || !executor.choices().isEmpty());
    }

    /** Some servers have one executor for reading and one for the rest. */
    private static Executor executorOf(Page.Entry entry, List<Executor> executors) {
        boolean reads = entry.listed().at("/annotations/readOnlyHint").asBoolean(Routes.reads(entry.name()));
        return executors.stream()
                .max(Comparator.comparing(
                                (Executor executor) -> executor.choices().contains(entry.name()))
                        .thenComparing(executor -> entry.listed()
                                .toString()
                                .contains(executor.tool().name()))
                        .thenComparing(
                                executor -> Words.has(Words.of(executor.tool().name()), "read") == reads))
                .orElseThrow();
    }

    private Surface add(Operation operation, Set<String> taken) {
        Page.Entry entry = operation.entry();
        Surface executor = operation.executor().tool();
        String name = taken.add(entry.name()) ? entry.name() : executor.name() + "/" + entry.name();
        ObjectNode definition = Json.object()
                .put("name", name)
                .put(
                        "description",
                        entry.listed()
                                .path("description")
                                .asText(entry.listed().path("summary").asText()))
                .put(Surface.THROUGH, executor.name());
        definition.set(
                "inputSchema", entry.schema().orElseGet(() -> Json.object().put("type", "object")));
        Stream.of("annotations", "outputSchema")
                .filter(key -> entry.listed().path(key).isObject())
                .forEach(key -> definition.set(key, entry.listed().get(key).deepCopy()));
        if (executor.definition().at("/annotations/readOnlyHint").asBoolean()
                || Stream.of("readOnlyHint", "readOnly", "read_only", "readonly")
                        .anyMatch(key -> entry.listed().path(key).asBoolean())) {
            definition.withObjectProperty("annotations").put("readOnlyHint", true);
        }
        Surface tool = new Surface(Surface.Kind.TOOL, name, definition);
        operations.put(tool, operation);
        return tool;
    }

    /** Whether operations have been found that this tool runs, whose calls then stand for its own. */
    public boolean runsOperations(Surface tool) {
        return operations.values().stream()
                .anyMatch(operation -> operation.executor().tool().equals(tool));
    }

    /** A tool that is listed is called as it is. */
    public Routed route(Surface tool, Call.Arguments arguments) {
        Operation operation = operations.get(tool);
        return operation == null
                ? new Routed(tool, arguments)
                : route(
                        operation.executor().tool(),
                        operation
                                .executor()
                                .wrap(
                                        operation.entry().name(),
                                        operation.entry().listed(),
                                        arguments));
    }
}
