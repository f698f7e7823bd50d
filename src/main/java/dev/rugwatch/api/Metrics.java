package dev.rugwatch.api;

import com.google.common.base.Suppliers;
import dev.rugwatch.feed.Status;
import dev.rugwatch.finding.Verdict;
import dev.rugwatch.model.Ecosystem;
import dev.rugwatch.model.Ecosystems;
import dev.rugwatch.pipeline.Role;
import dev.rugwatch.pipeline.Service;
import dev.rugwatch.pipeline.Vitals;
import dev.rugwatch.store.Counts;
import dev.rugwatch.store.Sources;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Any;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Gauges for Prometheus. All but the disk's are read from the database, so every process gives the same. */
@Singleton
final class Metrics {
    private Metrics() {}

    static void register(
            @Observes StartupEvent event,
            Service service,
            MeterRegistry meters,
            Status status,
            Counts counts,
            @Any Vitals vitals) {
        Gauge.builder("rugwatch.disk.free.bytes", vitals::freeBytes)
                .description("On the fullest disk that this process writes to")
                .register(meters);
        if (!service.roles().contains(Role.API) && !service.roles().contains(Role.WATCHER)) {
            return;
        }
        Supplier<Map<String, Long>> totals = Suppliers.memoizeWithExpiration(counts::totals, Duration.ofSeconds(1));
        Function<String, Supplier<Number>> total = key -> () -> totals.get().getOrDefault(key, 0L);
        Gauge.builder("rugwatch.queue.depth", () -> status.overall().queued())
                .description("Scans that are waiting or running")
                .register(meters);
        Gauge.builder("rugwatch.queue.set.aside", () -> status.overall().setAside())
                .description("Scans that kept failing")
                .register(meters);
        Gauge.builder("rugwatch.lag.seconds", () -> status.overall().behindSeconds())
                .description("How far behind the feed is")
                .register(meters);
        Gauge.builder("rugwatch.watches", () -> status.overall().watches()).register(meters);
        Gauge.builder("rugwatch.watches.failing", () -> status.overall().failing())
                .description("Watches whose last poll failed")
                .register(meters);
        Gauge.builder("rugwatch.longest.job.seconds", total.apply("longest job"))
                .description("For how long the oldest running job has run")
                .register(meters);
        Gauge.builder("rugwatch.lost.events", total.apply("lost events"))
                .description("Kernel events lost in stored scans")
                .register(meters);
        Gauge.builder("rugwatch.deliveries.pending", total.apply("pending deliveries"))
                .register(meters);
        Stream.concat(Stream.of(Verdict.values()).map(Verdict::label), Stream.of("held"))
                .forEach(verdict -> Gauge.builder("rugwatch.verdicts", total.apply("verdict " + verdict))
                        .tag("verdict", verdict)
                        .description("Releases by their verdict")
                        .register(meters));
        Stream.concat(Ecosystems.all().stream().map(Ecosystem::label), Stream.of(Sources.MCP_REGISTRY))
                .forEach(source -> Gauge.builder("rugwatch.malformed.entries", total.apply("malformed " + source))
                        .tag("source", source)
                        .description("Replies and entries that could not be read, so far")
                        .register(meters));
    }
}
