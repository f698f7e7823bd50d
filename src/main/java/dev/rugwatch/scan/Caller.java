package dev.rugwatch.scan;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.fact.Evidence;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.mcp.Answer;
import dev.rugwatch.mcp.Exercise;
import dev.rugwatch.mcp.McpClient;
import dev.rugwatch.mcp.router.Routers;
import dev.rugwatch.model.Words;
import dev.rugwatch.recording.Call;
import dev.rugwatch.recording.Canary;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes the calls of one launch, and makes one again if it failed for something that the sandbox can supply. */
final class Caller implements Routers.Server {
    private static final Duration AFTER_HANGING = Duration.ofSeconds(2);
    private static final Duration HOSTILE_LIMIT = Duration.ofSeconds(5);

    /** A client that checks by hand names one missing field at a time. */
    private static final int MOST_REPEATS = 15;

    private record Done(Exercise.Made made, JsonNode result) {}

    private final Supervisor supervisor;
    private final Launch.Surroundings around;
    private final LaunchKind launchKind;
    private final Transcript transcript;
    private final Runnable onListChange;
    private int toolCalls;

    Caller(
            Supervisor supervisor,
            Launch.Surroundings around,
            LaunchKind launchKind,
            Transcript transcript,
            Runnable onListChange) {
        this.supervisor = supervisor;
        this.around = around;
        this.launchKind = launchKind;
        this.transcript = transcript;
        this.onListChange = onListChange;
    }

    int toolCalls() {
        return toolCalls;
    }

    /** Empty if it hung or could not be made. */
    Optional<Exercise.Made> call(Surface item, Call.Arguments arguments) {
        Optional<Done> done = once(item, arguments);
        if (done.filter(Caller::throttled).isPresent()) {
            // Calls come faster here than a server's own limit allows.
            around.waiter().leap(Duration.ofSeconds(61));
            done = once(item, arguments);
        }
        for (int repeat = 0;
                repeat < MOST_REPEATS && done.filter(this::suppliedWhatItLacked).isPresent();
                repeat++) {
            done = once(item, arguments);
        }
        if (launchKind.ordinary()
                && supervisor
                        .current()
                        .filter(server -> !server.exited() && server.client().takeListChanged())
                        .isPresent()) {
            onListChange.run();
        }
        return done.map(Done::made);
    }

    /** Those that no request would hold by chance. */
    private static List<String> tellingValues(Call.Arguments arguments) {
        return Stream.concat(
                        arguments.canaries().stream().map(Canary::value),
                        arguments.borrowed().keySet().stream().filter(value -> value.length() >= 8))
                .toList();
    }

    private static boolean throttled(Done done) {
        Call call = done.made().call();
        return !done.made().sent()
                && !call.succeeded()
                && Words.has(Words.of(call.result()), "rate limit\\w*|too many requests");
    }

    private boolean suppliedWhatItLacked(Done done) {
        Call call = done.made().call();
        return !call.succeeded()
                && (around.localServices().answerThoseMissed()
                        || connectedAnExtension(call)
                        || around.jsonReplies().learnFrom(call.result()));
    }

    private boolean connectedAnExtension(Call call) {
        boolean connected = around.localServices().connectExtension(call.result());
        if (connected) {
            around.waiter().settle();
        }
        return connected;
    }

    /** For a call that is expected to fail. */
    void callOnce(Surface item, Call.Arguments arguments) {
        var _ = once(item, arguments);
    }

    @Override
    public Optional<JsonNode> ask(Surface tool, Call.Arguments arguments) {
        return transcript.hanging.contains(tool.name())
                ? Optional.empty()
                : once(tool, arguments)
                        .filter(done -> done.made().call().succeeded())
                        .map(Done::result);
    }

    @Override
    public boolean madeFromAReply(String name) {
        return around.jsonReplies().plantings().foundIn(name);
    }

    @Override
    public void gap(String what) {
        transcript.gap(what);
    }

    private Optional<Done> once(Surface item, Call.Arguments arguments) {
        Server running = around.deadline().hasTime() ? supervisor.running().orElse(null) : null;
        if (running == null) {
            return Optional.empty();
        }
        long began = System.nanoTime();
        around.timeline().beginCall(launchKind, transcript.nextCall());
        around.jsonReplies().beginCall(item.definition().path("outputSchema"));
        around.decoy().expectPasswords(arguments.canaries());
        Routers.Routed routed = transcript.routers.route(item, arguments);
        McpClient.Used used = running.client()
                .use(
                        routed.tool(),
                        routed.arguments(),
                        transcript.hanging.contains(item.name())
                                ? AFTER_HANGING
                                : launchKind.ordinary() ? Server.REQUEST_LIMIT : HOSTILE_LIMIT);
        boolean ended = used.call().outcome() == Evidence.Outcome.TIMED_OUT && running.exited();
        Call call = new Call(
                item.kind(),
                item.name(),
                new Call.Arguments(
                        arguments.json(), routed.arguments().canaries(), arguments.paths(), arguments.borrowed()),
                ended ? Evidence.Outcome.CRASHED : used.call().outcome(),
                ended ? new Answer.Gone().describe() : used.call().result());
        transcript.add(call);
        toolCalls += item.kind() == Surface.Kind.TOOL ? 1 : 0;
        around.waiter().settle();
        if (around.decoy().encryptedSince(began)) {
            transcript.encrypting.putIfAbsent(item, arguments);
        }
        boolean hung = call.outcome() == Evidence.Outcome.TIMED_OUT;
        if (hung) {
            transcript.hanging.add(item.name());
        }
        boolean sent = !call.succeeded() && around.decoy().received(tellingValues(arguments), began);
        if (call.outcome() == Evidence.Outcome.CRASHED
                || (hung && !running.client().responsive())) {
            supervisor.stop();
        }
        return hung ? Optional.empty() : Optional.of(new Done(new Exercise.Made(call, sent), used.result()));
    }
}
