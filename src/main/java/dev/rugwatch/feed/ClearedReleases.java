package dev.rugwatch.feed;

import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Maps;
import dev.rugwatch.ecosystem.VersionScheme;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import dev.rugwatch.store.Blocks;
import dev.rugwatch.store.Clearances;
import dev.rugwatch.store.Job;
import dev.rugwatch.store.JobQueue;
import dev.rugwatch.store.Takedowns;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reads which releases are cleared, from verdicts, scans under way and the operator's decisions. */
@Singleton
public final class ClearedReleases {
    private final Clearances clearances;
    private final Blocks blocks;
    private final JobQueue jobs;
    private final Takedowns takedowns;
    private final Duration leastAge;
    private final InstantSource clock;

    ClearedReleases(
            Clearances clearances,
            Blocks blocks,
            JobQueue jobs,
            Takedowns takedowns,
            Settings settings,
            InstantSource clock) {
        this.takedowns = takedowns;
        this.clearances = clearances;
        this.blocks = blocks;
        this.jobs = jobs;
        leastAge = settings.get(Setting.GATE_MIN_AGE);
        this.clock = clock;
    }

    /** Every release that has a scan, a job or a block, the newest first. */
    public List<Clearance> of(PackageName name) {
        VersionScheme scheme = VersionScheme.of(name);
        // Jobs first, so that content which is replaced in between is not taken for what was cleared.
        Map<String, Job> unfinished = jobs.unfinished(name);
        Map<String, Clearances.Stored> stored = Maps.uniqueIndex(clearances.of(name), Clearances.Stored::version);
        Set<String> blocked = blocks.of(name).stream()
                .map(block -> block.release().version())
                .collect(toCollection(() -> new TreeSet<>(scheme)));
        Set<String> versions = new TreeSet<>(scheme.reversed());
        Stream.of(stored.keySet(), unfinished.keySet(), blocked).forEach(versions::addAll);
        Instant now = clock.instant();
        List<Takedowns.Reach> takenDown = takedowns.touching(name);
        return versions.stream()
                .map(version -> Clearance.of(
                                version,
                                Optional.ofNullable(stored.get(version)),
                                Optional.ofNullable(unfinished.get(version)),
                                blocked.contains(version),
                                leastAge,
                                now)
                        .after(takenDown))
                .toList();
    }

    /** The newest first. */
    public List<String> versions(PackageName name) {
        return of(name).stream()
                .filter(Clearance::cleared)
                .map(Clearance::version)
                .toList();
    }
}
