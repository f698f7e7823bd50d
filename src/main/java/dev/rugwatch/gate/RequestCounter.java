package dev.rugwatch.gate;

import dev.rugwatch.model.PackageRef;
import dev.rugwatch.store.GateRequests;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Counts what the gates give and refuse, in memory first, so that no answer waits for the database. */
@Singleton
public final class RequestCounter {
    private static final int MOST_UNSAVED = 50_000;
    private static final int MOST_IN_METRICS = 3_000;
    private static final long METRICS_EVERY_NANOS = Duration.ofSeconds(15).toNanos();

    private final GateRequests requests;
    private final MultiGauge gauge;
    private final Map<GateRequests.Request, Integer> unsaved = new ConcurrentHashMap<>();
    private long measuredAt = System.nanoTime() - METRICS_EVERY_NANOS;

    RequestCounter(GateRequests requests, MeterRegistry meters) {
        this.requests = requests;
        gauge = MultiGauge.builder("rugwatch.gate.requests")
                .description("How often a gate has offered, served or refused a release, so far")
                .register(meters);
    }

    public void count(PackageRef release, GateRequests.Outcome outcome, String client) {
        unsaved.merge(
                new GateRequests.Request(release, outcome, unsaved.size() < MOST_UNSAVED ? client : "others"),
                1,
                Integer::sum);
    }

    /** What cannot be saved is kept for the next time. */
    public synchronized void save() {
        Map<GateRequests.Request, Integer> taken = Map.copyOf(unsaved);
        if (!taken.isEmpty()) {
            requests.add(taken);
            taken.forEach((request, saved) ->
                    unsaved.computeIfPresent(request, (_, count) -> count.equals(saved) ? null : count - saved));
        }
        // Other processes count too.
        if (!taken.isEmpty() || System.nanoTime() - measuredAt >= METRICS_EVERY_NANOS) {
            measuredAt = System.nanoTime();
            gauge.register(
                    requests.totals(MOST_IN_METRICS).stream()
                            .<MultiGauge.Row<?>>map(total -> MultiGauge.Row.of(
                                    Tags.of(
                                            "package",
                                            total.release().name().toString(),
                                            "version",
                                            total.release().version(),
                                            "outcome",
                                            total.outcome().label()),
                                    total.count()))
                            .toList(),
                    true);
        }
    }
}
