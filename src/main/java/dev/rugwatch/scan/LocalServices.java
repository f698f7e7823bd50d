package dev.rugwatch.scan;

import dev.rugwatch.decoy.Decoy;
import dev.rugwatch.probe.Probe;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/** Has the stand-in internet answer on `localhost`, where a server looked for a database or a service and found none. */
final class LocalServices {
    private static final int MOST_PORTS = 8;

    private final Probe probe;
    private final Timeline timeline;
    private final Decoy decoy;
    private final Set<Integer> tried = new HashSet<>();

    LocalServices(Probe probe, Timeline timeline, Decoy decoy) {
        this.probe = probe;
        this.timeline = timeline;
        this.decoy = decoy;
    }

    /** Only after a failure, since a server may look at a port to see whether it is free. Returns whether any is new. */
    boolean answerThoseMissed() {
        long now = System.nanoTime();
        Waiter.waitUntil(() -> probe.delivered(now), Duration.ofMillis(200));
        boolean any = false;
        for (int port : timeline.localPortsWithoutListener()) {
            any |= tried.size() < MOST_PORTS && tried.add(port) && decoy.answerLocally(port);
        }
        return any;
    }
}
