package dev.rugwatch.pipeline;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.registry.RegistryBusyException;
import dev.rugwatch.store.ChangeListener;
import dev.rugwatch.store.Lease;
import dev.rugwatch.store.ScanResult;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Takes one job after another off the queue and hands in what came of it. */
public final class Worker implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Worker.class);
    private static final Duration RENEW_EVERY = Duration.ofSeconds(5);

    private static final Duration LONGEST_REST = Duration.ofSeconds(1);

    private final DataSource database;
    private final Function<Lease, ScanResult> inspection;
    private final Runnable prepare;
    private final ChangeListener notices;
    private volatile @Nullable Lease current;
    private volatile boolean stopping;

    /**
     * Starts at once, on threads of its own.
     *
     * @param prepare throws while no scan could be run, so that no job loses an attempt to that
     */
    public Worker(DataSource database, Runnable prepare, Function<Lease, ScanResult> inspection) {
        this.prepare = prepare;
        notices = new ChangeListener(database);
        this.database = database;
        this.inspection = inspection;
        Thread.ofPlatform().name("worker").daemon().start(this::work);
        Thread.ofPlatform().name("lease").daemon().start(this::keepRenewing);
    }

    private void work() {
        while (!stopping) {
            long seen = notices.count();
            try {
                prepare.run();
                claim().ifPresentOrElse(this::process, () -> notices.awaitChange(seen, LONGEST_REST));
            } catch (RuntimeException | OutOfMemoryError e) {
                current = null;
                warn("Cannot take on scans", e);
                LockSupport.parkNanos(2 * LONGEST_REST.toNanos());
            }
            current = null;
        }
    }

    private synchronized Optional<Lease> claim() {
        current = stopping ? null : Lease.claim(database).orElse(null);
        return Optional.ofNullable(current);
    }

    private void process(Lease lease) {
        try {
            lease.submit(inspection.apply(lease));
        } catch (RegistryBusyException e) {
            lease.handBack(e.pause());
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            if (!stopping) {
                lease.fail(warn("Cannot scan " + lease.job().release(), e));
            }
        }
    }

    private String warn(String what, Throwable failure) {
        boolean expected = failure instanceof RugwatchException || failure instanceof BadInputException;
        String error = expected ? String.valueOf(failure.getMessage()) : failure.toString();
        if (!stopping) {
            LOG.warnf(expected ? null : failure, "%s: %s", what, PlainText.visible(error));
        }
        return error;
    }

    private void keepRenewing() {
        while (!stopping) {
            LockSupport.parkNanos(RENEW_EVERY.toNanos());
            try {
                Optional.ofNullable(current).ifPresent(Lease::renew);
            } catch (RugwatchException e) {
                warn("Cannot renew a lease", e);
            }
        }
    }

    @Override
    public synchronized void close() {
        stopping = true;
        notices.close();
        try {
            Optional.ofNullable(current).ifPresent(lease -> lease.handBack(Duration.ZERO));
        } catch (RugwatchException e) {
            // Its lease runs out instead.
        }
    }
}
