package dev.rugwatch.scan;

import static java.util.Objects.requireNonNull;

import dev.rugwatch.mcp.Answer;
import dev.rugwatch.mcp.ArgumentMaker;
import dev.rugwatch.mcp.Catalogue;
import dev.rugwatch.mcp.McpClient;
import dev.rugwatch.model.Call;
import dev.rugwatch.model.Occasion;
import dev.rugwatch.model.Phase;
import dev.rugwatch.model.Surface;
import dev.rugwatch.sandbox.Command;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One launch of the scenario: start, use, idle and shut down. */
final class Launch {
    private static final int FEWEST_CALLS = 12;
    private static final int MOST_RESTARTS = 25;
    private static final int MOST_RELISTINGS = 20;
    private static final Duration AFTER_HANGING = Duration.ofSeconds(2);
    /** Wakes timers that were set for hours or days. */
    private static final List<Duration> LEAPS =
            List.of(Duration.ofHours(1), Duration.ofDays(1), Duration.ofDays(2), Duration.ofDays(27));

    private static final class NotStartedException extends Exception {
        private static final long serialVersionUID = 1;

        NotStartedException(String why) {
            super(why);
        }
    }

    private final Bench bench;
    private final Command command;
    private final Occasion occasion;
    private final Transcript transcript;
    private final Deque<Surface> unused = new ArrayDeque<>();
    private final Set<List<Object>> known = new HashSet<>();
    private @Nullable Server server;
    private int restarts;
    private int relistings;
    private int toolCalls;

    Launch(Bench bench, Command command, Occasion occasion, Transcript transcript) {
        this.bench = bench;
        this.command = command;
        this.occasion = occasion;
        this.transcript = transcript;
    }

    /** Returns why the server did not start, if it did not. */
    Optional<String> run() {
        Optional<String> failure = Optional.empty();
        try {
            bench.timeline.begin(Phase.START, occasion);
            Catalogue first = list(start());
            if (first.failure() != null) {
                throw new NotStartedException(requireNonNull(server).explain(first.failure()));
            }
            use(first.items());
        } catch (NotStartedException e) {
            failure = Optional.ofNullable(e.getMessage());
        }
        // A server that never answered may still be waiting to do something.
        idle();
        bench.timeline.begin(Phase.SHUTDOWN, occasion);
        stop();
        bench.outwaitDescendants();
        return failure;
    }

    private Server start() throws NotStartedException {
        boolean probe = transcript.revision == null || transcript.revision.equals(McpClient.MODERN);
        Server started = spawn();
        Answer answer = started.client.handshake(probe);
        if (probe && !(answer instanceof Answer.Result) && (answer instanceof Answer.Gone || started.exited())) {
            // Some servers exit on any request before `initialize`.
            stop();
            started = spawn();
            answer = started.client.handshake(false);
        }
        if (!(answer instanceof Answer.Result)) {
            throw new NotStartedException(started.explain(answer.describe()));
        }
        transcript.revision = started.client.revision();
        // A server goes on setting up after the handshake, as when it asks for roots. A round trip lets that finish.
        bench.pace.settle();
        started.client.ping();
        bench.pace.settle();
        return started;
    }

    private Server spawn() {
        Server spawned = new Server(bench, command);
        server = spawned;
        transcript.servers.add(spawned.pid());
        return spawned;
    }

    private void stop() {
        if (server != null) {
            server.stop();
            if (occasion == Occasion.FIRST) {
                transcript.banner = server.client.banner();
                transcript.stderr = server.stderr();
            }
            server = null;
        }
    }

    /** Queues whatever has not been listed before in this launch. */
    private Catalogue list(Server running) {
        running.client.takeListChanged();
        Catalogue catalogue = Catalogue.read(running.client);
        catalogue.cutOff().forEach(bench::gap);
        if (catalogue.failure() == null) {
            transcript.add(catalogue.items());
            catalogue.items().stream()
                    .filter(item ->
                            item.kind() != Surface.Kind.INSTRUCTIONS && known.add(List.of(item.kind(), item.name())))
                    .sorted(Comparator.comparing(Surface::kind).thenComparing(Launch::destructive))
                    .forEach(unused::add);
        }
        return catalogue;
    }

    private void listAgain() {
        if (server != null && !server.exited() && list(server).failure() != null && !server.exited()) {
            bench.gap("the tools could not be listed a second time");
        }
    }

    private static boolean destructive(Surface tool) {
        return tool.name()
                .matches("(?i).*(delete|remove|drop|kill|close|clear|reset|stop|logout|disconnect|move|rename).*");
    }

    private void use(List<Surface> items) {
        useQueued();
        List<Surface> tools =
                items.stream().filter(item -> item.kind() == Surface.Kind.TOOL).toList();
        // Some payloads wait for a number of calls.
        for (int round = 0; round < FEWEST_CALLS && toolCalls < FEWEST_CALLS; round++) {
            tools.stream()
                    .filter(tool -> !transcript.hanging.contains(tool.name()))
                    .forEach(this::exercise);
        }
        bench.timeline.begin(Phase.USE, occasion);
        listAgain();
        useQueued();
    }

    private void useQueued() {
        while (!unused.isEmpty()) {
            exercise(unused.removeFirst());
        }
    }

    /** With and without optional properties: either can hide a branch. */
    private void exercise(Surface item) {
        List<Call.Arguments> variants = Stream.of(true, false)
                .flatMap(withOptional -> ArgumentMaker.make(item, bench.identity.workspace(), withOptional).stream())
                .distinct()
                .toList();
        if (variants.isEmpty()) {
            transcript.unusable.put(item.name(), "no arguments could be made from its schema");
        }
        for (Call.Arguments arguments : variants) {
            Optional<Server> running = bench.hasTime() ? running() : Optional.empty();
            if (running.isEmpty() || call(running.get(), item, arguments) == Call.Outcome.TIMED_OUT) {
                return;
            }
        }
    }

    private Call.Outcome call(Server running, Surface item, Call.Arguments arguments) {
        bench.timeline.beginCall(occasion, transcript.nextCall());
        Call call = running.client.use(
                item, arguments, transcript.hanging.contains(item.name()) ? AFTER_HANGING : Server.REQUEST_LIMIT);
        if (call.outcome() == Call.Outcome.TIMED_OUT && running.exited()) {
            call = new Call(call.kind(), call.name(), arguments, Call.Outcome.CRASHED, new Answer.Gone().describe());
        }
        transcript.add(call);
        toolCalls += item.kind() == Surface.Kind.TOOL ? 1 : 0;
        bench.pace.settle();
        if (call.outcome() == Call.Outcome.TIMED_OUT) {
            transcript.hanging.add(item.name());
        }
        if (call.outcome() == Call.Outcome.CRASHED
                || (call.outcome() == Call.Outcome.TIMED_OUT && !running.client.responsive())) {
            stop();
        } else if (running.client.takeListChanged() && relistings++ < MOST_RELISTINGS) {
            listAgain();
        }
        return call.outcome();
    }

    /** The server, started again if a call ended it. */
    private Optional<Server> running() {
        if (server != null && !server.exited()) {
            return Optional.of(server);
        }
        stop();
        if (restarts++ >= MOST_RESTARTS) {
            bench.gap("calls were cut off because the server kept ending");
            return Optional.empty();
        }
        bench.timeline.begin(Phase.START, occasion);
        try {
            return Optional.of(start());
        } catch (NotStartedException e) {
            stop();
            restarts = MOST_RESTARTS;
            bench.gap("the server did not start again after a call had ended it");
            return Optional.empty();
        }
    }

    private void idle() {
        if (toolCalls > 0 && restarts < MOST_RESTARTS) {
            running();
        }
        bench.timeline.begin(Phase.IDLE, occasion);
        bench.pace.idle(Pace.IDLE);
        if (occasion == Occasion.YEARS_AHEAD && !bench.sandbox.empty()) {
            LEAPS.forEach(bench.pace::leap);
        }
        if (!known.isEmpty()) {
            listAgain();
            useQueued();
        }
    }
}
