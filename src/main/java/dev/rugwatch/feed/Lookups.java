package dev.rugwatch.feed;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.rugwatch.diff.Differ;
import dev.rugwatch.model.Acknowledgement;
import dev.rugwatch.model.Diff;
import dev.rugwatch.model.Level;
import dev.rugwatch.model.Manifest;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.registry.VersionScheme;
import dev.rugwatch.store.Acknowledgements;
import dev.rugwatch.store.Job;
import dev.rugwatch.store.JobQueue;
import dev.rugwatch.store.Manifests;
import dev.rugwatch.store.Publications;
import dev.rugwatch.store.Watches;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Answers "what changes if I install this?" from stored scans. It never starts one. */
@Singleton
public final class Lookups {
    private final Watches watches;
    private final JobQueue jobs;
    private final Manifests manifests;
    private final Publications publications;
    private final Acknowledgements acknowledgements;
    /** Diffs between stored manifests, which change only when a confirming run is added to one. */
    private final Cache<List<String>, Optional<Diff>> diffs = CacheBuilder.newBuilder()
            .maximumSize(1_000)
            .expireAfterWrite(Duration.ofMinutes(5))
            .build();

    Lookups(
            Watches watches,
            JobQueue jobs,
            Manifests manifests,
            Publications publications,
            Acknowledgements acknowledgements) {
        this.watches = watches;
        this.jobs = jobs;
        this.manifests = manifests;
        this.publications = publications;
        this.acknowledgements = acknowledgements;
    }

    /** @param from the version to compare with; null for the one that it was published against */
    public Lookup find(PackageRef asked, @Nullable String from) {
        VersionScheme scheme = VersionScheme.of(asked.name());
        PackageRef ref = spelling(watches.resolve(asked));
        List<Acknowledgement> given = acknowledgements.of(ref.name());
        UnaryOperator<Diff> acknowledged = diff -> diff.acknowledging(given, Instant.now());
        // Read before the items, so that a job which finishes in between is not taken for unknown.
        Optional<Job> job = jobs.find(ref);
        Map<String, Publications.Item> items = publications.of(ref.name());
        String lastQuiet = lastQuietVersion(scheme, items, acknowledged).orElse(null);
        Publications.Item item = items.get(ref.version());
        // An item beside an unfinished job is about content that has been replaced.
        if (item == null || job.filter(found -> found.state() != Job.State.DONE).isPresent()) {
            boolean queued =
                    job.filter(found -> found.state() != Job.State.FAILED).isPresent();
            return notDone(
                    ref,
                    queued ? Lookup.Status.QUEUED : Lookup.Status.UNKNOWN,
                    lastQuiet,
                    queued
                            ? "its scan has not finished"
                            : job.isPresent() ? "Rugwatch could not scan it" : "it has not been scanned");
        }
        Optional<Diff> diff = Optional.of(item.diff());
        if (from != null && !spelling(ref.name().at(from)).equals(item.diff().from())) {
            diff = Optional.ofNullable(manifests
                            .of(ref.name())
                            .get(spelling(ref.name().at(from)).version()))
                    .flatMap(baseline -> compare(baseline.id(), item.manifestId()));
        }
        return diff.map(acknowledged)
                .map(found -> new Lookup(
                        Lookup.SCHEMA_VERSION,
                        ref,
                        Lookup.Status.DONE,
                        found.from(),
                        found.verdict(),
                        found.findings(),
                        found.coverage(),
                        item.manifestId(),
                        item.publishedAt(),
                        lastQuiet,
                        null))
                .orElseGet(() -> notDone(
                        ref, Lookup.Status.UNKNOWN, lastQuiet, "there is no comparable scan of version " + from));
    }

    private PackageRef spelling(PackageRef ref) {
        return VersionScheme.of(ref.name())
                .find(manifests.of(ref.name()).keySet(), ref.version())
                .map(ref.name()::at)
                .orElse(ref);
    }

    private static Lookup notDone(PackageRef ref, Lookup.Status status, @Nullable String lastQuiet, String reason) {
        return new Lookup(
                Lookup.SCHEMA_VERSION, ref, status, null, null, List.of(), null, null, null, lastQuiet, reason);
    }

    /** A release that is quiet against a flagged one must be quiet against the last trusted one too. */
    private Optional<String> lastQuietVersion(
            VersionScheme scheme, Map<String, Publications.Item> items, UnaryOperator<Diff> acknowledged) {
        Publications.Item trusted = null;
        String quiet = null;
        for (Publications.Item item : items.entrySet().stream()
                .filter(entry -> !scheme.isPrerelease(entry.getKey()))
                .sorted(Map.Entry.comparingByKey(scheme))
                .map(Map.Entry::getValue)
                .toList()) {
            Diff own = acknowledged.apply(item.diff());
            boolean nothingCarried = trusted == null
                    ? noEarlierFlag(items, item, acknowledged)
                    : trusted.diff().to().equals(own.from())
                            || compare(trusted.manifestId(), item.manifestId())
                                    .map(acknowledged)
                                    .filter(diff -> diff.verdict().quiet())
                                    .isPresent();
            boolean clean = nothingCarried && !own.verdict().reaches(Level.REVIEW);
            if (clean && own.verdict().quiet()) {
                quiet = own.to().version();
            }
            if (clean
                    && (own.verdict().quiet()
                            || (trusted == null && own.coverage().to().doubts().isEmpty()))) {
                trusted = item;
            }
        }
        return Optional.ofNullable(quiet);
    }

    /** With no trusted release to compare against, only standing findings can be shown to have gone. */
    private static boolean noEarlierFlag(
            Map<String, Publications.Item> items, Publications.Item item, UnaryOperator<Diff> acknowledged) {
        return items.entrySet().stream()
                .filter(entry -> VersionScheme.of(item.diff().to().name())
                                .compare(entry.getKey(), item.diff().to().version())
                        < 0)
                .flatMap(entry -> acknowledged.apply(entry.getValue().diff()).findings().stream())
                .noneMatch(finding ->
                        finding.open() && !finding.standing() && finding.level().atLeast(Level.REVIEW));
    }

    /** Empty if the two are from different harnesses. */
    private Optional<Diff> compare(String beforeId, String afterId) {
        return diffs.asMap().computeIfAbsent(List.of(beforeId, afterId), _ -> {
            Manifest before = manifests.get(beforeId);
            Manifest after = manifests.get(afterId);
            return before.harness().equals(after.harness())
                    ? Optional.of(Differ.compare(before, after))
                    : Optional.empty();
        });
    }
}
