package dev.rugwatch.trace;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Writes the log on a thread of its own, so that a reader who has stopped holds up nothing else. */
final class LogWriter {
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final int MOST_WAITING = 20_000;

    private final ThreadPoolExecutor writer = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform().name("log").daemon().factory());
    private final AtomicLong dropped = new AtomicLong();

    void offer(Runnable writing) {
        if (writer.getQueue().size() < MOST_WAITING) {
            writer.execute(writing);
        } else {
            dropped.incrementAndGet();
        }
    }

    long dropped() {
        return dropped.get();
    }

    /** Waits for as long as the reader keeps reading. */
    void finishWith(Runnable writing) {
        writer.execute(writing);
        writer.shutdown();
        long written;
        do {
            written = writer.getCompletedTaskCount();
        } while (!Uninterruptibles.awaitTerminationUninterruptibly(writer, PATIENCE)
                && writer.getCompletedTaskCount() > written);
    }
}
