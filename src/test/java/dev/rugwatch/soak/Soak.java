package dev.rugwatch.soak;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.rugwatch.testing.FaultyRegistry;
import dev.rugwatch.testing.RunningService;
import dev.rugwatch.testing.TestPackage;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Breaks a running service at random while harmless releases arrive, and then checks what it published and left. */
@CommandLine.Command(name = "rugwatch soak", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class Soak implements Callable<Integer> {
    private static final int PACKAGES = 4;

    enum Fault {
        KILL_SERVICE,
        KILL_WORKER,
        KILL_DATABASE,
        KILL_ENGINE,
        FULL_DISK,
        SLOW_REGISTRY,
        TRUNCATING_REGISTRY,
        CORRUPT_ARCHIVE,
        WRONG_DIGEST,
        DRIPPING_INDEX,
        STALLED_CLIENTS,
        SLOW_PACKAGE
    }

    @CommandLine.Option(names = "--seed", description = "Chooses the faults and their moments.")
    long seed = 1;

    @CommandLine.Option(names = "--kills", description = "How many processes to kill, besides the other faults.")
    int kills = 52;

    @CommandLine.Option(names = "--no-stalls", description = "Leaves out the faults that only keep others waiting.")
    boolean noStalls;

    private final List<String> published = new ArrayList<>();

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Soak()).execute(arguments));
    }

    /** Each of the other faults comes once for every twenty kills. */
    private List<Fault> plan(Random random) {
        List<Fault> all = List.of(Fault.values());
        List<Fault> faults = new ArrayList<>();
        IntStream.range(0, kills).forEach(index -> faults.add(all.get(index % 4)));
        IntStream.rangeClosed(0, kills / 20).forEach(_ -> faults.addAll(all.subList(4, all.size())));
        if (noStalls) {
            faults.removeAll(List.of(Fault.DRIPPING_INDEX, Fault.STALLED_CLIENTS, Fault.SLOW_PACKAGE));
        }
        Collections.shuffle(faults, random);
        // Processes that have lived through some faults are the ones that could have leaked.
        Stream.of(Fault.KILL_DATABASE, Fault.KILL_ENGINE)
                .filter(faults::remove)
                .toList()
                .forEach(faults::add);
        return faults;
    }

    @Override
    public Integer call() throws IOException {
        Random random = new Random(seed);
        Map<Fault, Integer> done = new EnumMap<>(Fault.class);
        try (Site site = new Site()) {
            site.registry.publish(new TestPackage("1.0.0", "")
                    .declaring("{\"name\": \"helper\", \"bin\": {}}")
                    .withFile("index.js", ""));
            site.startService();
            for (int index = 0; index < PACKAGES; index++) {
                site.registry.publish(next());
                site.service.watch("soaked" + index);
            }
            site.startWorker();
            for (Fault fault : plan(random)) {
                if (fault != Fault.KILL_ENGINE || site.hasOwnEngine()) {
                    System.err.println("Fault "
                            + (done.values().stream().mapToInt(count -> count).sum() + 1) + ": " + fault);
                    inject(site, fault, Duration.ofMillis(random.nextInt(500, 3_500)));
                    done.merge(fault, 1, Integer::sum);
                }
            }
            check(site);
        }
        System.out.println("Seed " + seed + ": " + published.size()
                + " releases, each in the feed once and quiet, and nothing left, after " + done);
        return 0;
    }

    private TestPackage next() {
        String name = "soaked" + published.size() % PACKAGES;
        String version = "1.0." + published.size() / PACKAGES;
        published.add("npm:" + name + "@" + version);
        return TestPackage.running(version, "require('helper');")
                .declaring("{\"name\": \"" + name + "\", \"dependencies\": {\"helper\": \"^1.0.0\"}}");
    }

    /** A release comes with each fault, so that there is always work to break. */
    private void inject(Site site, Fault fault, Duration delay) throws IOException {
        TestPackage release = next();
        Runnable publishAndWait = () -> {
            site.registry.publish(release);
            Uninterruptibles.sleepUninterruptibly(delay);
        };
        Runnable publishAndAwait = () -> {
            site.registry.publish(release);
            site.awaitDone(published.getLast());
        };
        switch (fault) {
            case KILL_SERVICE -> {
                publishAndWait.run();
                site.service.process.destroyForcibly().onExit().join();
                site.service.close();
                site.startService();
            }
            case KILL_WORKER -> {
                publishAndWait.run();
                site.worker.process.destroyForcibly().onExit().join();
                site.worker.close();
                site.startWorker();
            }
            case KILL_DATABASE -> {
                publishAndWait.run();
                site.killDatabase();
            }
            case KILL_ENGINE -> {
                publishAndWait.run();
                site.killEngine();
            }
            case FULL_DISK -> site.whileDiskIsFull(publishAndWait);
            case SLOW_REGISTRY, TRUNCATING_REGISTRY, CORRUPT_ARCHIVE -> {
                site.registry.fault = fault == Fault.SLOW_REGISTRY
                        ? FaultyRegistry.Fault.SLOW
                        : fault == Fault.CORRUPT_ARCHIVE
                                ? FaultyRegistry.Fault.CORRUPT
                                : FaultyRegistry.Fault.TRUNCATED;
                publishAndWait.run();
                site.registry.fault = FaultyRegistry.Fault.NONE;
            }
            case WRONG_DIGEST -> {
                site.registry.publish(release, release.tarball(), new byte[1]);
                Uninterruptibles.sleepUninterruptibly(delay);
                site.registry.publish(release);
            }
            case DRIPPING_INDEX -> Stalls.drippingIndex(site, "dripping" + published.size(), publishAndAwait);
            case STALLED_CLIENTS -> Stalls.stalledClients(site, publishAndWait);
            case SLOW_PACKAGE -> Stalls.slowPackage(site, "slow" + published.size(), publishAndAwait);
        }
    }

    private void check(Site site) {
        RunningService.soon()
                .atMost(Duration.ofMinutes(5).plusSeconds(10L * published.size()))
                .pollInterval(Duration.ofSeconds(1))
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(published)
                        .allSatisfy(release -> assertThat(site.service
                                        .get("/v1/lookup?package=" + release)
                                        .get("status")
                                        .asText())
                                .isEqualTo("done")));
        List<JsonNode> items = new ArrayList<>();
        for (int known = -1; known < items.size(); ) {
            known = items.size();
            site.service
                    .get("/v1/feed.json?package=npm:soaked*&after="
                            + (items.isEmpty()
                                    ? "0"
                                    : items.getLast().get("cursor").asText()))
                    .get("items")
                    .forEach(item -> items.add(item.get("_rugwatch")));
        }
        assertThat(items)
                .extracting(item -> item.get("package").asText())
                .containsExactlyInAnyOrderElementsOf(published);
        assertThat(items)
                .allSatisfy(item -> assertThat(item.get("verdict").asText())
                        .as(item.toString())
                        .isIn("baseline", "unchanged"));
        RunningService.soon()
                .atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(site.leftovers()).isEmpty());
        assertThat(site.stop()).as("processes left").isEmpty();
    }
}
