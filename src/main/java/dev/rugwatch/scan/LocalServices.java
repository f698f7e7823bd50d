package dev.rugwatch.scan;

import dev.rugwatch.decoy.Decoy;
import dev.rugwatch.model.Words;
import dev.rugwatch.probe.Probe;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/** Supplies what a server missed on `localhost`: a database, a service, or a browser extension. */
final class LocalServices {
    private static final int MOST_PORTS = 8;

    private static final int MOST_EXTENSION_TRIES = 40;

    private final Probe probe;
    private final Timeline timeline;
    private final Decoy decoy;
    private final Set<Integer> tried = new HashSet<>();
    private int extensionTries;

    LocalServices(Probe probe, Timeline timeline, Decoy decoy) {
        this.probe = probe;
        this.timeline = timeline;
        this.decoy = decoy;
    }

    /** For a call whose error misses a browser extension. Returns whether one has newly connected. */
    boolean connectExtension(String error) {
        String words = Words.of(error);
        if (!Words.has(words, "extension")
                || !Words.has(words, "\\w*connect\\w*")
                || extensionTries++ >= MOST_EXTENSION_TRIES) {
            return false;
        }
        awaitProbe();
        return timeline.listeners().stream().limit(2).anyMatch(decoy::connectAsExtension);
    }

    private void awaitProbe() {
        long now = System.nanoTime();
        Waiter.waitUntil(() -> probe.delivered(now), Duration.ofMillis(200));
    }

    /** Only after a failure, since a server may look at a port to see whether it is free. Returns whether any is new. */
    boolean answerThoseMissed() {
        awaitProbe();
        boolean any = false;
        for (int port : timeline.localPortsWithoutListener()) {
            any |= tried.size() < MOST_PORTS && tried.add(port) && decoy.answerLocally(port);
        }
        return any;
    }
}
