package dev.rugwatch.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.testing.RunningService;
import dev.rugwatch.testing.StalledClients;
import dev.rugwatch.testing.TestPackage;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Faults that break nothing and would only keep others waiting. */
final class Stalls {
    private static final int FLOOD = 3_000;

    private Stalls() {}

    /** @param meanwhile publishes another package's release, and waits for its verdict */
    static void drippingIndex(Site site, String name, Runnable meanwhile) throws IOException {
        site.registry.publish(new TestPackage("1.0.0", "").named(name));
        site.service.watch(name);
        AtomicInteger drips = site.registry.drip(name);
        RunningService.soon().until(() -> drips.get() > 0);
        meanwhile.run();

        site.service.process.destroy();
        // Sooner than the reply's own deadline would end it.
        assertThat(site.service.process.onExit()).succeedsWithin(Duration.ofSeconds(25));
        site.service.close();
        site.startService();
        site.service.unwatch(name);
    }

    static void stalledClients(Site site, Runnable meanwhile) throws IOException {
        try (StalledClients clients = new StalledClients(site.service, 1_000)) {
            assertThat(site.service.status("/v1/feed.json")).isEqualTo(200);
            assertThat(clients.allStillWaiting()).isTrue();
            meanwhile.run();
        }
    }

    /** Its sandboxes must go when its watch does, which the check for leftovers shows. */
    static void slowPackage(Site site, String name, Runnable meanwhile) {
        site.registry.publishAll(List.of(TestPackage.slow(name, "1.0.0"), TestPackage.slow(name, "1.0.1")));
        site.service.watch(name);
        RunningService.soon().until(() -> site.service.scans(name + "@").contains("running backfill"));
        site.service.send("POST", "/v1/lookup", "{'packages': ['" + name + "@1.0.1']}", "none");
        meanwhile.run();
        assertThat(site.service.scans(name + "@")).containsExactlyInAnyOrder("running backfill", "queued backfill");

        site.registry.publishAll(IntStream.range(0, FLOOD)
                .mapToObj(patch -> new TestPackage("1.1." + patch, "").named(name))
                .toList());
        site.service.awaitLookup(name + "@1.1." + (FLOOD - 1), "queued");
        site.service.unwatch(name);
        assertThat(site.service.scans(name + "@")).isEmpty();
    }
}
