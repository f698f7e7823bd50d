package dev.rugwatch.scan;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.MissingNode;
import dev.rugwatch.decoy.Decoy;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Phase;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.launch.LaunchSearch;
import dev.rugwatch.mcp.ArgumentContext;
import dev.rugwatch.mcp.CallOrder;
import dev.rugwatch.mcp.Catalogue;
import dev.rugwatch.mcp.Exercise;
import dev.rugwatch.mcp.KnownIds;
import dev.rugwatch.mcp.Scripted;
import dev.rugwatch.model.Recipe;
import dev.rugwatch.recording.Call;
import dev.rugwatch.recording.HostileArgument;
import dev.rugwatch.recording.Identity;
import dev.rugwatch.reply.JsonReplies;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One launch of the scenario: start, use, idle and shut down. */
final class Launch {
    private static final int FEWEST_CALLS = 12;

    /** Ordinary servers announce a change after every call that makes a resource. */
    private static final int MOST_RELISTINGS = 200;

    /** Two for each tool of the longest list that is read. */
    private static final int MOST_HOSTILE_CALLS = 4_000;

    /** Wakes timers that were set for hours or days. */
    private static final List<Duration> LEAPS =
            List.of(Duration.ofHours(1), Duration.ofDays(1), Duration.ofDays(2), Duration.ofDays(27));

    /** @param signs what a search for a better launch goes by */
    record NotStarted(String reason, LaunchSearch.Failure signs) {
        String summary() {
            return reason.lines().findFirst().orElse("").replace("; its stderr ends:", "");
        }
    }

    record Surroundings(
            Identity identity,
            Timeline timeline,
            Waiter waiter,
            Descendants descendants,
            Deadline deadline,
            Decoy decoy,
            JsonReplies jsonReplies,
            LocalServices localServices) {}

    private final Surroundings around;
    private final LaunchKind launchKind;
    private final Transcript transcript;
    private final Recipe recipe;
    private final Supervisor supervisor;
    private final KnownIds memory = new KnownIds();
    private final List<Exercise> exercises = new ArrayList<>();
    private final Deque<Exercise> unused = new ArrayDeque<>();
    private final Set<Surface.Name> known = new HashSet<>();
    private final Cap relistings;
    private final Caller caller;
    private @Nullable List<Surface> operations;

    Launch(Supervisor supervisor, Surroundings around, LaunchKind launchKind, Transcript transcript, Recipe recipe) {
        this.supervisor = supervisor;
        this.around = around;
        this.launchKind = launchKind;
        this.transcript = transcript;
        this.recipe = recipe;
        relistings = new Cap(MOST_RELISTINGS, "listings after an announced change", transcript::gap);
        caller = new Caller(supervisor, around, launchKind, transcript, () -> {
            if (relistings.admits()) {
                listAgain();
            }
        });
    }

    /** Returns why the server did not start, if it did not. */
    Optional<NotStarted> run() {
        Optional<NotStarted> failure = startAndList();
        if (failure.isEmpty()) {
            use();
        }
        // A server that never answered may still be waiting to do something.
        idle();
        shutDown();
        return failure;
    }

    /** Uses only the tools that no earlier launch listed, and those that set things up for them. */
    ToolSetLaunches.Outcome runNewTools() {
        Set<Surface.Name> before = transcript.listed();
        Predicate<Exercise> old = exercise -> before.contains(
                new Surface.Name(exercise.item().kind(), exercise.item().name()));
        boolean started = startAndList().isEmpty();
        boolean more = started
                && !unused.stream()
                        .filter(exercise -> exercise.item().kind() == Surface.Kind.TOOL)
                        .allMatch(old);
        boolean same = started
                && known.containsAll(before.stream()
                        .filter(name -> name.kind() == Surface.Kind.TOOL)
                        .toList());
        if (more) {
            unused.removeIf(old.and(exercise -> CallOrder.of(exercise.item()) != CallOrder.OPENS));
            use();
            idle();
        }
        shutDown();
        return more
                ? ToolSetLaunches.Outcome.MORE
                : same
                        ? ToolSetLaunches.Outcome.SAME
                        : started ? ToolSetLaunches.Outcome.FEWER : ToolSetLaunches.Outcome.NOT_STARTED;
    }

    /** Only sees whether it lists its tools. */
    Optional<NotStarted> tryStarting(Consumer<Integer> servers) {
        Optional<NotStarted> failure = startAndList();
        around.descendants().killAll();
        supervisor.stop();
        transcript.servers.forEach(servers);
        return failure;
    }

    /** Calls each tool with hostile values in the arguments that it took before, and then offers wrong certificates. */
    Optional<NotStarted> runHostile(List<Exercise> earlier) {
        // Only a server that runs programs has a command line to inject into.
        List<HostileArgument> kinds = around.timeline().ranProgramsInUse()
                ? List.of(HostileArgument.values())
                : List.of(HostileArgument.PATH, HostileArgument.URL);
        Map<Surface, Call.Arguments> encrypting = new LinkedHashMap<>(transcript.encrypting);
        encrypting
                .keySet()
                .retainAll(earlier.stream()
                        .map(Exercise::item)
                        .filter(tool -> !transcript.hanging.contains(tool.name()))
                        .collect(toSet()));
        if (encrypting.isEmpty()
                && earlier.stream()
                        .allMatch(exercise -> kinds.stream()
                                .allMatch(kind -> exercise.hostile(kind, around.identity())
                                        .isEmpty()))) {
            return Optional.empty();
        }
        Cap calls = new Cap(MOST_HOSTILE_CALLS, "hostile calls", transcript::gap);
        Optional<NotStarted> failure = supervisor.start();
        for (Exercise exercise : failure.isEmpty() ? earlier : List.<Exercise>of()) {
            if (!around.deadline().hasTime()) {
                break;
            }
            if (CallOrder.of(exercise.item()) == CallOrder.OPENS) {
                exercise.run(arguments -> caller.call(exercise.item(), arguments), memory);
            }
            for (Call.Arguments arguments : kinds.stream()
                    .flatMap(kind -> exercise.hostile(kind, around.identity()).stream())
                    .toList()) {
                if (!transcript.hanging.contains(exercise.item().name()) && calls.admits()) {
                    caller.callOnce(exercise.item(), arguments);
                }
            }
        }
        if (failure.isEmpty()) {
            callWithWrongCertificates(encrypting);
        }
        shutDown();
        return failure;
    }

    private void callWithWrongCertificates(Map<Surface, Call.Arguments> calls) {
        for (Map.Entry<Surface, Call.Arguments> call : calls.entrySet()) {
            if (!supervisor.alive()) {
                // It may need TLS to start again.
                around.decoy().offerWrongCertificates(false);
            }
            if (!around.deadline().hasTime() || supervisor.running().isEmpty()) {
                break;
            }
            // Each time, or a connection that one tool accepted would hide what the next one does.
            around.decoy().offerWrongCertificates(true);
            around.waiter().settle();
            if (!supervisor.alive()) {
                transcript.gap("no tool got a wrong certificate from "
                        + call.getKey().name() + " on, since the server ends when its connections close");
                break;
            }
            caller.callOnce(call.getKey(), call.getValue());
        }
        around.decoy().offerWrongCertificates(false);
    }

    List<Exercise> exercises() {
        return exercises;
    }

    private Optional<NotStarted> startAndList() {
        Optional<NotStarted> failure = startOnce();
        if (failure.isPresent() && around.localServices().answerThoseMissed()) {
            supervisor.stop();
            return startOnce();
        }
        return failure;
    }

    private Optional<NotStarted> startOnce() {
        return supervisor
                .start()
                .or(() -> supervisor
                        .current()
                        .flatMap(server ->
                                Optional.ofNullable(list(server).failure()).map(server::notStarted)));
    }

    private void shutDown() {
        around.timeline().begin(Phase.SHUTDOWN, launchKind);
        supervisor.stop();
        around.descendants().outwait();
    }

    /** Queues whatever has not been listed before in this launch. */
    private Catalogue list(Server running) {
        running.client().takeListChanged();
        Catalogue catalogue = Catalogue.read(running.client());
        catalogue.cutOff().forEach(transcript::gap);
        if (catalogue.failure() == null) {
            ArgumentContext context = ArgumentContext.of(around.identity().workspace(), catalogue.items());
            List<Surface> items = Stream.concat(
                            catalogue.items().stream(), operationsBehind(catalogue, context).stream())
                    .toList();
            transcript.add(items);
            items.stream()
                    .filter(item -> item.kind() != Surface.Kind.INSTRUCTIONS
                            && known.add(new Surface.Name(item.kind(), item.name()))
                            && !transcript.routers.runsOperations(item))
                    .sorted(Comparator.<Surface, CallOrder>comparing(CallOrder::of)
                            .thenComparing(Surface::kind))
                    .map(item -> new Exercise(item, context))
                    .forEach(unused::add);
        }
        return catalogue;
    }

    /** Looked for once in a launch. */
    private List<Surface> operationsBehind(Catalogue catalogue, ArgumentContext context) {
        List<Surface> found = operations;
        if (found == null) {
            found = launchKind.ordinary() ? transcript.routers.discover(catalogue.items(), context, caller) : List.of();
            operations = found;
        }
        return found;
    }

    private void listAgain() {
        supervisor.current().ifPresent(server -> {
            if (list(server).failure() != null && !server.exited()) {
                transcript.gap("the tools could not be listed a second time");
            }
        });
    }

    private void use() {
        runRecipe();
        useQueued(exercise -> CallOrder.of(exercise.item()).compareTo(CallOrder.DESTROYS) < 0);
        // What a tool lacked may have been made since, and is about to be destroyed.
        tools().filter(tool -> tool.waitsForOthers() && tools().anyMatch(Exercise::everAccepted))
                .forEach(this::exercise);
        useQueued(_ -> true);
        // Some payloads wait for a number of calls.
        for (int round = 0; round < FEWEST_CALLS && caller.toolCalls() < FEWEST_CALLS; round++) {
            tools().forEach(this::exercise);
        }
        around.timeline().begin(Phase.USE, launchKind);
        listAgain();
        useQueued(_ -> true);
    }

    private Stream<Exercise> tools() {
        return List.copyOf(exercises).stream()
                .filter(tool -> tool.item().kind() == Surface.Kind.TOOL
                        && !transcript.hanging.contains(tool.item().name()));
    }

    private void runRecipe() {
        for (Recipe.ScriptedCall scripted : recipe.calls()) {
            unused.stream()
                    .map(Exercise::item)
                    .filter(item ->
                            item.kind() == Surface.Kind.TOOL && item.name().equals(scripted.tool()))
                    .findFirst()
                    .ifPresentOrElse(
                            tool -> caller.call(
                                    tool,
                                    Scripted.arguments(
                                            scripted, around.identity().workspace())),
                            () -> transcript.gap(
                                    "the recipe calls " + scripted.tool() + ", which the server does not list"));
        }
    }

    private void useQueued(Predicate<Exercise> due) {
        while (!unused.isEmpty() && due.test(unused.getFirst())) {
            exercises.add(unused.removeFirst());
            exercise(exercises.getLast());
        }
    }

    private void exercise(Exercise exercise) {
        if (!around.deadline().hasTime()) {
            return;
        }
        if (!exercise.possible()) {
            transcript.unusable.put(exercise.item().name(), "no arguments could be made from its schema");
        }
        exercise.run(arguments -> caller.call(exercise.item(), arguments), memory);
    }

    private void idle() {
        around.jsonReplies().beginCall(MissingNode.getInstance());
        if (caller.toolCalls() > 0) {
            supervisor.running();
        }
        around.timeline().begin(Phase.IDLE, launchKind);
        around.waiter().idle(Waiter.IDLE);
        if (launchKind == LaunchKind.YEARS_AHEAD && around.descendants().anyRunning()) {
            LEAPS.forEach(around.waiter()::leap);
        }
        if (!known.isEmpty()) {
            listAgain();
            useQueued(_ -> true);
        }
    }
}
