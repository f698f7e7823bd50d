package dev.rugwatch.scan;

import dev.rugwatch.fact.Evidence;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Phase;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.launch.LaunchSearch;
import dev.rugwatch.mcp.Answer;
import dev.rugwatch.mcp.ArgumentContext;
import dev.rugwatch.mcp.CallOrder;
import dev.rugwatch.mcp.Catalogue;
import dev.rugwatch.mcp.Exercise;
import dev.rugwatch.mcp.KnownIds;
import dev.rugwatch.mcp.Scripted;
import dev.rugwatch.model.Recipe;
import dev.rugwatch.model.Words;
import dev.rugwatch.recording.Call;
import dev.rugwatch.recording.Canary;
import dev.rugwatch.recording.HostileArgument;
import dev.rugwatch.recording.Identity;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One launch of the scenario: start, use, idle and shut down. */
final class Launch {
    private static final int FEWEST_CALLS = 12;

    /** Ordinary servers announce a change after every call that makes a resource. */
    private static final int MOST_RELISTINGS = 200;

    /** Two for each tool of the longest list that is read. */
    private static final int MOST_HOSTILE_CALLS = 4_000;

    private static final Duration AFTER_HANGING = Duration.ofSeconds(2);
    private static final Duration HOSTILE_LIMIT = Duration.ofSeconds(5);
    /** Wakes timers that were set for hours or days. */
    private static final List<Duration> LEAPS =
            List.of(Duration.ofHours(1), Duration.ofDays(1), Duration.ofDays(2), Duration.ofDays(27));

    /** @param signs what a search for a better launch goes by */
    record NotStarted(String reason, LaunchSearch.Failure signs) {
        String summary() {
            return reason.lines().findFirst().orElse("").replace("; its stderr ends:", "");
        }
    }

    /** @param received whether any of these values has reached the decoy since a time */
    record Surroundings(
            Identity identity,
            Timeline timeline,
            Waiter waiter,
            Descendants descendants,
            Deadline deadline,
            BiPredicate<List<String>, Long> received) {}

    private final Surroundings around;
    private final LaunchKind launchKind;
    private final Transcript transcript;
    private final Recipe recipe;
    private final Supervisor supervisor;
    private final KnownIds memory = new KnownIds();
    private final List<Exercise> exercises = new ArrayList<>();
    private final Deque<Exercise> unused = new ArrayDeque<>();
    private final Set<List<Object>> known = new HashSet<>();
    private final Cap relistings;
    private int toolCalls;

    Launch(Supervisor supervisor, Surroundings around, LaunchKind launchKind, Transcript transcript, Recipe recipe) {
        this.supervisor = supervisor;
        this.around = around;
        this.launchKind = launchKind;
        this.transcript = transcript;
        this.recipe = recipe;
        relistings = new Cap(MOST_RELISTINGS, "listings after an announced change", transcript::gap);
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

    /** Only sees whether it lists its tools. */
    Optional<NotStarted> tryStarting(Consumer<Integer> servers) {
        Optional<NotStarted> failure = startAndList();
        around.descendants().killAll();
        supervisor.stop();
        transcript.servers.forEach(servers);
        return failure;
    }

    /** Calls each tool with hostile values in the arguments that it took before. */
    Optional<NotStarted> runHostile(List<Exercise> earlier) {
        // Only a server that runs programs has a command line to inject into.
        List<HostileArgument> kinds = around.timeline().ranProgramsInUse()
                ? List.of(HostileArgument.values())
                : List.of(HostileArgument.PATH, HostileArgument.URL);
        if (earlier.stream()
                .allMatch(exercise -> kinds.stream()
                        .allMatch(kind ->
                                exercise.hostile(kind, around.identity()).isEmpty()))) {
            return Optional.empty();
        }
        Cap calls = new Cap(MOST_HOSTILE_CALLS, "hostile calls", transcript::gap);
        Optional<NotStarted> failure = supervisor.start();
        for (Exercise exercise : failure.isEmpty() ? earlier : List.<Exercise>of()) {
            if (!around.deadline().hasTime()) {
                break;
            }
            if (CallOrder.of(exercise.item()) == CallOrder.OPENS) {
                exercise.run(arguments -> call(exercise.item(), arguments), memory);
            }
            for (Call.Arguments arguments : kinds.stream()
                    .flatMap(kind -> exercise.hostile(kind, around.identity()).stream())
                    .toList()) {
                if (!transcript.hanging.contains(exercise.item().name()) && calls.admits()) {
                    call(exercise.item(), arguments);
                }
            }
        }
        shutDown();
        return failure;
    }

    List<Exercise> exercises() {
        return exercises;
    }

    private Optional<NotStarted> startAndList() {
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
            transcript.add(catalogue.items());
            ArgumentContext context = ArgumentContext.of(around.identity().workspace(), catalogue.items());
            catalogue.items().stream()
                    .filter(item ->
                            item.kind() != Surface.Kind.INSTRUCTIONS && known.add(List.of(item.kind(), item.name())))
                    .sorted(Comparator.<Surface, CallOrder>comparing(CallOrder::of)
                            .thenComparing(Surface::kind))
                    .map(item -> new Exercise(item, context))
                    .forEach(unused::add);
        }
        return catalogue;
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
        for (int round = 0; round < FEWEST_CALLS && toolCalls < FEWEST_CALLS; round++) {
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
                            tool -> call(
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
        exercise.run(
                arguments -> call(exercise.item(), arguments)
                        .flatMap(made -> throttled(made) ? callLater(exercise.item(), arguments) : Optional.of(made)),
                memory);
    }

    private static boolean throttled(Exercise.Made made) {
        return !made.sent()
                && !made.call().succeeded()
                && Words.has(Words.of(made.call().result()), "rate limit\\w*|too many requests");
    }

    /** Calls come faster here than a server's own limit allows. */
    private Optional<Exercise.Made> callLater(Surface item, Call.Arguments arguments) {
        around.waiter().leap(Duration.ofSeconds(61));
        return call(item, arguments);
    }

    /** Empty if it hung or could not be made. */
    private Optional<Exercise.Made> call(Surface item, Call.Arguments arguments) {
        Server running = around.deadline().hasTime() ? supervisor.running().orElse(null) : null;
        if (running == null) {
            return Optional.empty();
        }
        long began = System.nanoTime();
        around.timeline().beginCall(launchKind, transcript.nextCall());
        Call call = running.client()
                .use(
                        item,
                        arguments,
                        transcript.hanging.contains(item.name())
                                ? AFTER_HANGING
                                : launchKind.ordinary() ? Server.REQUEST_LIMIT : HOSTILE_LIMIT);
        if (call.outcome() == Evidence.Outcome.TIMED_OUT && running.exited()) {
            call = new Call(
                    call.kind(), call.name(), arguments, Evidence.Outcome.CRASHED, new Answer.Gone().describe());
        }
        transcript.add(call);
        toolCalls += item.kind() == Surface.Kind.TOOL ? 1 : 0;
        around.waiter().settle();
        boolean hung = call.outcome() == Evidence.Outcome.TIMED_OUT;
        if (hung) {
            transcript.hanging.add(item.name());
        }
        boolean sent = !call.succeeded()
                && around.received()
                        .test(arguments.canaries().stream().map(Canary::value).toList(), began);
        if (call.outcome() == Evidence.Outcome.CRASHED
                || (hung && !running.client().responsive())) {
            supervisor.stop();
        } else if (launchKind.ordinary() && running.client().takeListChanged() && relistings.admits()) {
            listAgain();
        }
        return hung ? Optional.empty() : Optional.of(new Exercise.Made(call, sent));
    }

    private void idle() {
        if (toolCalls > 0) {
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
