package dev.rugwatch.mcp;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * How long a server is given, in real time, and how that time is spent.
 *
 * @param probe how long a server may ignore `server/discover` before `initialize` is sent as well
 */
public record Timeouts(Duration start, Duration probe, Duration request, Waiter waiter) {
    public interface Waiter {
        /** Returns when the reply is there, or the limit has passed, or it can no longer come. */
        void await(CompletableFuture<?> reply, Duration limit);
    }
}
