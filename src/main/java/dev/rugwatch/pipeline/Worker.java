package dev.rugwatch.pipeline;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.registry.NotYetException;
import dev.rugwatch.store.ChangeListener;
import dev.rugwatch.store.Lease;
import dev.rugwatch.store.ScanResult;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jboss.logging.Logger;

/** Takes jobs off the queue and hands in what came of them. */
public final class Worker implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Worker.class);
    private static final Duration RENEW_EVERY = Duration.ofSeconds(2);
    private static final Duration LONGEST_REST = Duration.ofSeconds(1);

    private record Held(Lease lease, long since) {}

    private final DataSource database;
    private final Function<Lease, ScanResult> inspection;
    private final Runnable prepare;
    private final ChangeListener notices;
    private final Map<Thread, Held> running = new ConcurrentHashMap<>();
    /** Those whose job was cancelled or ran out of time. One that never ends takes no lane. */
    private final Set<Thread> abandoned = ConcurrentHashMap.newKeySet();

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
                Lanes.Room room = Lanes.beside(running.values().stream()
                        .map(held -> new Lanes.Running(
                                held.lease().job(), Duration.ofNanos(System.nanoTime() - held.since())))
                        .toList());
                if (room != Lanes.Room.NONE) {
                    prepare.run();
                    claim(room);
                }
                notices.awaitChange(seen, LONGEST_REST);
            } catch (RuntimeException | OutOfMemoryError e) {
                warn("Cannot take on scans", e);
                LockSupport.parkNanos(2 * LONGEST_REST.toNanos());
            }
        }
    }

    private synchronized void claim(Lanes.Room room) {
        if (!stopping) {
            Lease.claim(database, room == Lanes.Room.FOR_URGENT).ifPresent(lease -> {
                Thread thread = Thread.ofPlatform().name("job").daemon().unstarted(() -> run(lease));
                running.put(thread, new Held(lease, System.nanoTime()));
                thread.start();
                notices.note();
            });
        }
    }

    private void run(Lease lease) {
        try {
            process(lease);
        } catch (RugwatchException e) {
            warn("Cannot give back the job for " + lease.job().release(), e);
        } finally {
            running.remove(Thread.currentThread());
            notices.note();
        }
    }

    private void process(Lease lease) {
        try {
            lease.submit(inspection.apply(lease));
        } catch (NotYetException e) {
            lease.handBack(e.pause());
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            if (!stopping && running.containsKey(Thread.currentThread())) {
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
                running.forEach((thread, held) -> {
                    if (!held.lease().renew() && running.remove(thread) != null) {
                        abandoned.add(thread);
                        notices.note();
                    }
                });
            } catch (RugwatchException e) {
                warn("Cannot renew a lease", e);
            }
            // Again and again, since a library may swallow one.
            abandoned.removeIf(thread -> !thread.isAlive());
            abandoned.forEach(Thread::interrupt);
        }
    }

    @Override
    public synchronized void close() {
        stopping = true;
        notices.close();
        try {
            running.values().forEach(held -> held.lease().handBack(Duration.ZERO));
        } catch (RugwatchException e) {
            // Their leases run out instead.
        }
    }
}
