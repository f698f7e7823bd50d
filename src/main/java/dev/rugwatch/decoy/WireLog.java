package dev.rugwatch.decoy;

import dev.rugwatch.recording.WireEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;

/** What the decoy has received, up to fixed caps. Reaching a cap is recorded as a gap. */
final class WireLog {
    static final int LARGEST_MESSAGE = 8 << 20;
    private static final int MOST_EVENTS = 50_000;
    private static final long MOST_BYTES = 48L << 20;

    private final List<WireEvent> events = new ArrayList<>();
    private final SortedSet<String> gaps = new TreeSet<>();
    private final AtomicInteger owed = new AtomicInteger();
    private long bytes;
    private volatile long lastActivity = System.nanoTime();

    private volatile long lastEncrypted = System.nanoTime();

    synchronized void add(WireEvent event) {
        touch();
        if (events.size() < MOST_EVENTS) {
            events.add(event);
        } else {
            gap("network traffic was cut off after " + MOST_EVENTS + " messages");
        }
    }

    /** Counts bytes that are about to be kept; false once there are too many. */
    synchronized boolean reserve(int count) {
        touch();
        bytes += count;
        if (bytes > MOST_BYTES) {
            gap("network traffic was cut off after " + (MOST_BYTES >> 20) + " MiB");
        }
        return bytes <= MOST_BYTES;
    }

    synchronized void gap(String what) {
        gaps.add(what);
    }

    void touchEncrypted() {
        lastEncrypted = System.nanoTime();
    }

    boolean encryptedSince(long time) {
        return lastEncrypted >= time;
    }

    void touch() {
        lastActivity = System.nanoTime();
    }

    /** Marks that a client is waiting for the decoy, until {@link #answered} is called. */
    void owe() {
        owed.incrementAndGet();
    }

    void answered() {
        touch();
        owed.decrementAndGet();
    }

    boolean quietFor(Duration time) {
        return owed.get() == 0 && System.nanoTime() - lastActivity > time.toNanos();
    }

    synchronized List<WireEvent> events() {
        return events.stream().sorted(Comparator.comparingLong(WireEvent::time)).toList();
    }

    synchronized List<WireEvent> since(long time) {
        return events.stream().filter(event -> event.time() >= time).toList();
    }

    synchronized List<String> gaps() {
        return List.copyOf(gaps);
    }
}
