package dev.rugwatch.store;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import dev.rugwatch.model.RugwatchException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Tells a database that is down or full from a request that it refuses. */
public final class Outages {
    private Outages() {}

    public static boolean caused(Throwable failure) {
        // The pool's own errors have no state.
        return Throwables.getCausalChain(failure).stream()
                .anyMatch(cause -> cause instanceof SQLException sql
                        && requireNonNullElse(sql.getSQLState(), "08").matches("(08|53|57P|58).*"));
    }

    /** Asks again until the database is back or two minutes have passed. */
    static <T> T outwait(Supplier<T> request) {
        long deadline = System.nanoTime() + Duration.ofMinutes(2).toNanos();
        while (true) {
            try {
                return request.get();
            } catch (RugwatchException e) {
                if (!caused(e) || System.nanoTime() > deadline) {
                    throw e;
                }
                LockSupport.parkNanos(Duration.ofMillis(500).toNanos());
            }
        }
    }
}
