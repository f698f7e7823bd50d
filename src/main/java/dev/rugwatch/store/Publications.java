package dev.rugwatch.store;

import static java.util.stream.Collectors.toMap;

import dev.rugwatch.model.Diff;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Level;
import dev.rugwatch.model.Manifest;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.Verdict;
import io.quarkus.panache.common.Sort;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Diffs as they were published. An item never changes. */
@ApplicationScoped
@Transactional
public class Publications {
    private static final long FEED_LOCK = 0x72756777L;

    public record Item(long cursor, String manifestId, Instant publishedAt, Diff diff) {}

    /** @param oldestFirst which end of the range a page is taken from */
    public record Range(
            long after,
            long before,
            boolean oldestFirst,
            @Nullable PackageName name,
            @Nullable Level min,
            int limit) {}

    private final JobQueue jobs;
    private final Manifests manifests;

    Publications(JobQueue jobs, Manifests manifests) {
        this.jobs = jobs;
        this.manifests = manifests;
    }

    /** Commits the manifests, the diff, its feed item and the end of the job together, or nothing if the lease was lost. */
    public boolean publish(Job job, String worker, @Nullable Manifest before, Manifest after, Diff diff) {
        if (!jobs.complete(job.id(), worker)) {
            return false;
        }
        // Cursors must become visible in order, or a reader could step over one that commits late.
        FeedItemRow.getEntityManager()
                .createNativeQuery("select 1 from pg_advisory_xact_lock(?1)")
                .setParameter(1, FEED_LOCK)
                .getSingleResult();
        Stream.of(before, after).filter(Objects::nonNull).forEach(manifests::put);
        FeedItemRow.flush();
        FeedItemRow row = new FeedItemRow();
        row.name = after.subject().name().toString();
        row.version = after.subject().version();
        row.manifestId = after.id();
        row.verdict = diff.verdict().label();
        row.publishedAt = Instant.now();
        row.diff = Json.canonical(diff);
        row.persist();
        return true;
    }

    public List<Item> page(Range range) {
        List<String> verdicts = Stream.of(Verdict.values())
                .filter(verdict -> range.min() == null || verdict.reaches(range.min()))
                .map(Verdict::label)
                .toList();
        Map<String, Object> parameters =
                new HashMap<>(Map.of("after", range.after(), "before", range.before(), "verdicts", verdicts));
        Optional.ofNullable(range.name()).ifPresent(name -> parameters.put("name", name.toString()));
        return FeedItemRow.<FeedItemRow>find(
                        "position > :after and position < :before and verdict in :verdicts"
                                + (range.name() == null ? "" : " and name = :name"),
                        range.oldestFirst() ? Sort.ascending("position") : Sort.descending("position"),
                        parameters)
                .range(0, range.limit() - 1)
                .list()
                .stream()
                .map(Publications::item)
                .toList();
    }

    /** The newest item of each version of a package. */
    public Map<String, Item> of(PackageName name) {
        return FeedItemRow.<FeedItemRow>list("name", Sort.by("position"), name.toString()).stream()
                .collect(toMap(row -> row.version, Publications::item, (_, newer) -> newer));
    }

    private static Item item(FeedItemRow row) {
        return new Item(row.position, row.manifestId, row.publishedAt, Json.read(row.diff, Diff.class));
    }
}
