package dev.rugwatch.scan;

import static java.util.stream.Collectors.joining;

import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.launch.LaunchSearch;
import dev.rugwatch.mcp.McpClient;
import dev.rugwatch.mcp.StdioTransport;
import dev.rugwatch.mcp.Timeouts;
import dev.rugwatch.recording.Identity;
import dev.rugwatch.sandbox.Command;
import dev.rugwatch.sandbox.OutputTail;
import dev.rugwatch.sandbox.Sandbox;
import dev.rugwatch.sandbox.SandboxProcess;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** One process of the server under scan, with a client attached. */
final class Server {
    private static final Duration START_LIMIT = Duration.ofSeconds(60);
    private static final Duration TRIAL_LIMIT = Duration.ofSeconds(12);
    /** A server that has opened a port and stays silent is waiting for HTTP. */
    private static final Duration AFTER_LISTENING = Duration.ofSeconds(3);

    private static final Duration PROBE_LIMIT = Duration.ofSeconds(3);
    static final Duration REQUEST_LIMIT = Duration.ofSeconds(15);
    private static final Duration AFTER_STDIN_CLOSES = Duration.ofSeconds(1);
    private static final Duration AFTER_SIGNAL = Duration.ofSeconds(2);

    private final Sandbox sandbox;
    private final Timeline timeline;
    private final Waiter waiter;
    private final StdioTransport transport;
    private final McpClient client;
    private final SandboxProcess process;
    private final OutputTail stderr;

    private final boolean trial;
    private final long began = System.nanoTime();

    Server(
            Sandbox sandbox,
            Timeline timeline,
            Waiter waiter,
            Identity identity,
            Command command,
            LaunchKind launchKind,
            Consumer<String> gaps) {
        this.sandbox = sandbox;
        this.timeline = timeline;
        this.waiter = waiter;
        trial = launchKind == LaunchKind.TRIAL || launchKind == LaunchKind.TOOL_SETS || launchKind == LaunchKind.FORCED;
        process = sandbox.spawn(command);
        stderr = new OutputTail(process.stderr());
        transport = new StdioTransport(process.stdout(), process.stdin());
        client = new McpClient(
                transport,
                identity,
                new Timeouts(trial ? TRIAL_LIMIT : START_LIMIT, PROBE_LIMIT, REQUEST_LIMIT, this::await),
                gaps);
    }

    private void await(CompletableFuture<?> reply, Duration limit) {
        boolean waitsForHttp = client.revision().isEmpty()
                && limit.compareTo(AFTER_LISTENING) > 0
                && timeline.listenedSince(began)
                && !sandbox.cgroup().busy();
        waiter.await(CompletableFuture.anyOf(reply, process.exit()), waitsForHttp ? AFTER_LISTENING : limit);
        // A slow start is no failed one.
        if (trial
                && client.revision().isEmpty()
                && limit.equals(TRIAL_LIMIT)
                && sandbox.cgroup().busy()) {
            waiter.await(CompletableFuture.anyOf(reply, process.exit()), START_LIMIT.minus(limit));
        }
        // Its last words may still be in the pipe.
        Waiter.awaitInRealTime(reply, process.exit().isDone() ? Duration.ofMillis(500) : Duration.ZERO);
    }

    McpClient client() {
        return client;
    }

    String banner() {
        return transport.banner();
    }

    int pid() {
        return process.pid();
    }

    boolean exited() {
        return process.exit().isDone();
    }

    String stderr() {
        return stderr.text();
    }

    Launch.NotStarted notStarted(String problem) {
        String reason = explain(problem);
        return new Launch.NotStarted(
                reason,
                new LaunchSearch.Failure(
                        problem + "\n" + stderr() + "\n" + banner(),
                        client.revision().isEmpty() && !exited() && timeline.listenedSince(began),
                        !client.revision().isEmpty()));
    }

    /** Says what went wrong, with the exit code and the end of stderr. */
    private String explain(String problem) {
        Waiter.awaitInRealTime(process.exit(), Duration.ofMillis(200));
        List<String> lines = stderr().lines()
                .filter(line -> !line.isBlank()
                        && !line.matches("\\s+(at .*|[~^]+|\\w+: (\\d+|null|\\[.*]),?)|Node\\.js v.*|}"))
                .toList();
        return problem
                + (exited() ? " (exit code " + process.exit().join() + ")" : "")
                + (lines.isEmpty()
                        ? ""
                        : "; its stderr ends:\n"
                                + lines.stream()
                                        .skip(Math.max(0, lines.size() - 12))
                                        // Shortened later, once values given by the user have been taken out.
                                        .collect(joining("\n")));
    }

    /** Closes stdin, then signals, as a client does. */
    void stop() {
        client.close();
        waiter.awaitExit(process.exit(), AFTER_STDIN_CLOSES);
        sandbox.signal(process, Sandbox.SIGTERM);
        waiter.awaitExit(process.exit(), AFTER_SIGNAL);
        sandbox.signal(process, Sandbox.SIGKILL);
        Waiter.awaitInRealTime(process.exit(), AFTER_SIGNAL);
    }
}
