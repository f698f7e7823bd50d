package dev.rugwatch.store;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.rugwatch.model.RugwatchException;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Reception;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import javax.sql.DataSource;
import org.postgresql.PGConnection;

/** Hears from PostgreSQL when the queue or what is published has changed. Readers still poll, in case one is missed. */
@Singleton
public final class ChangeListener implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMillis(250);

    private final DataSource database;
    private final Thread listener;
    private volatile long count;
    private volatile boolean closed;

    public ChangeListener(DataSource database) {
        this.database = database;
        listener = Thread.ofPlatform().name("notices").daemon().start(this::keepListening);
    }

    private void keepListening() {
        while (!closed) {
            try (Connection connection = database.getConnection();
                    java.sql.Statement statement = connection.createStatement()) {
                statement.execute("listen rugwatch");
                PGConnection postgres = connection.unwrap(PGConnection.class);
                note();
                while (!closed) {
                    if (postgres.getNotifications((int) PATIENCE.toMillis()).length > 0) {
                        note();
                    }
                }
            } catch (SQLException | RuntimeException e) {
                LockSupport.parkNanos(PATIENCE.toNanos());
            }
        }
    }

    /** For a change that this process has made and must see at once. */
    public synchronized void note() {
        count = count + 1;
        notifyAll();
    }

    /** Grows with every change. */
    public long count() {
        return count;
    }

    /** Returns once the count has moved on from this one, or the time is up. */
    public synchronized void awaitChange(long seen, Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        try {
            while (count == seen && System.nanoTime() < deadline) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            throw RugwatchException.interrupted();
        }
    }

    void onStop(@Observes(notifyObserver = Reception.IF_EXISTS) ShutdownEvent event) {
        close();
    }

    @Override
    public void close() {
        closed = true;
        Uninterruptibles.joinUninterruptibly(listener, PATIENCE.multipliedBy(2));
    }
}
