package dev.rugwatch.scan;

import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Phase;
import dev.rugwatch.mcp.Answer;
import dev.rugwatch.mcp.McpClient;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps one launch's server running: starts it, and starts it again when a call has ended it. */
final class Supervisor {
    private static final int MOST_RESTARTS = 25;

    private final Supplier<Server> servers;
    private final Timeline timeline;
    private final Waiter waiter;
    private final LaunchKind launchKind;
    private final Transcript transcript;
    private @Nullable Server server;
    private int restarts;

    Supervisor(
            Supplier<Server> servers, Timeline timeline, Waiter waiter, LaunchKind launchKind, Transcript transcript) {
        this.servers = servers;
        this.timeline = timeline;
        this.waiter = waiter;
        this.launchKind = launchKind;
        this.transcript = transcript;
    }

    /** Returns why it did not start, if it did not. */
    Optional<Launch.NotStarted> start() {
        timeline.begin(Phase.START, launchKind);
        boolean probe = transcript.revision == null || transcript.revision.equals(McpClient.MODERN);
        Server started = spawn();
        Answer answer = started.client().handshake(probe);
        if (probe && !(answer instanceof Answer.Result) && (answer instanceof Answer.Gone || started.exited())) {
            // Some servers exit on any request before `initialize`.
            stop();
            started = spawn();
            answer = started.client().handshake(false);
        }
        if (!(answer instanceof Answer.Result)) {
            return Optional.of(started.notStarted(answer.describe()));
        }
        transcript.revision = started.client().revision();
        // A server goes on setting up after the handshake, as when it asks for roots. A round trip lets that finish.
        waiter.settle();
        started.client().ping();
        waiter.settle();
        return Optional.empty();
    }

    private Server spawn() {
        Server spawned = servers.get();
        server = spawned;
        transcript.servers.add(spawned.pid());
        return spawned;
    }

    /** The last process that was started, until it is stopped. */
    Optional<Server> current() {
        return Optional.ofNullable(server);
    }

    boolean alive() {
        return server != null && !server.exited();
    }

    /** The server, started again if a call ended it. */
    Optional<Server> running() {
        if (alive()) {
            return current();
        }
        stop();
        if (restarts > MOST_RESTARTS) {
            return Optional.empty();
        }
        if (restarts++ == MOST_RESTARTS) {
            transcript.gap("calls were cut off because the server kept ending");
        } else if (start().isPresent()) {
            stop();
            restarts = MOST_RESTARTS + 1;
            transcript.gap("the server did not start again after a call had ended it");
        }
        return current();
    }

    void stop() {
        if (server != null) {
            server.stop();
            if (launchKind == LaunchKind.FIRST) {
                transcript.banner = server.banner();
                transcript.stderr = server.stderr();
            }
            server = null;
        }
    }
}
