package dev.rugwatch.store;

import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Level;
import dev.rugwatch.finding.Verdict;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Labelled;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackagePattern;
import io.quarkus.panache.common.Sort;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What has been published. An item never changes. */
@ApplicationScoped
@Transactional
@ReportsDatabaseErrors
public class FeedItems {

    public enum Kind implements Labelled {
        RELEASE,
        /** Its dependencies moved, and its behavior with them. */
        DRIFT,
        CORRECTION,
        /** It was unpublished or yanked. */
        WITHDRAWAL
    }

    /** @param replaces the cursor of the item before it about this release */
    public record Item(
            long cursor,
            Kind kind,
            @Nullable Long replaces,
            boolean withdrawn,
            String manifestId,
            Instant publishedAt,
            Diff diff) {}

    /**
     * @param oldestFirst which end of the range a page is taken from
     * @param packages empty for all
     */
    public record Range(
            long after,
            long before,
            boolean oldestFirst,
            List<PackagePattern> packages,
            @Nullable Level min,
            @Nullable Kind kind,
            int limit) {}

    private final InstantSource clock;

    FeedItems(InstantSource clock) {
        this.clock = clock;
    }

    /** The caller holds {@link Assessments#lockForPublishing}. */
    public Item add(Kind kind, Assessment assessment, Diff diff, Verdict reach) {
        FeedItemRow row = new FeedItemRow();
        row.kind = kind.label();
        row.name = diff.to().name().toString();
        row.version = diff.to().version();
        row.manifestId = assessment.scans().currentId();
        row.verdict = diff.verdict().label();
        row.reach = reach.label();
        row.replaces = assessment.told().cursor();
        row.withdrawn = assessment.withdrawn();
        row.publishedAt = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        row.diff = Json.canonical(diff);
        row.persist();
        return item(row);
    }

    public List<Item> page(Range range) {
        Map<String, Object> parameters = new HashMap<>(Map.of("after", range.after(), "before", range.before()));
        List<String> conditions = new ArrayList<>(List.of("position > :after and position < :before"));
        Optional.ofNullable(range.min()).ifPresent(min -> {
            parameters.put(
                    "verdicts",
                    Stream.of(Verdict.values())
                            .filter(verdict -> verdict.reaches(min))
                            .map(Verdict::label)
                            .toList());
            conditions.add("reach in :verdicts");
        });
        Optional.ofNullable(range.kind()).ifPresent(kind -> {
            parameters.put("kind", kind.label());
            conditions.add("kind = :kind");
        });
        List<String> names = new ArrayList<>();
        for (PackagePattern pattern : range.packages()) {
            String key = "name" + names.size();
            // Only equality is sure to use the index.
            boolean exact = !pattern.text().contains("*");
            parameters.put(
                    key,
                    exact ? pattern.text() : pattern.text().replace("_", "!_").replace('*', '%'));
            names.add(exact ? "name = :" + key : "name like :" + key + " escape '!'");
        }
        if (!names.isEmpty()) {
            conditions.add("(" + String.join(" or ", names) + ")");
        }
        return FeedItemRow.<FeedItemRow>find(
                        String.join(" and ", conditions),
                        range.oldestFirst() ? Sort.ascending("position") : Sort.descending("position"),
                        parameters)
                .range(0, range.limit() - 1)
                .list()
                .stream()
                .map(FeedItems::item)
                .toList();
    }

    /** Oldest first. */
    public List<Item> about(PackageName name) {
        return FeedItemRow.<FeedItemRow>list("name", Sort.ascending("position"), name.toString()).stream()
                .map(FeedItems::item)
                .toList();
    }

    public List<PackageName> packagesEverAt(Verdict verdict) {
        return FeedItemRow.getEntityManager()
                .createQuery("select distinct name from FeedItemRow where reach = ?1 order by name", String.class)
                .setParameter(1, verdict.label())
                .getResultStream()
                .map(PackageName::parse)
                .toList();
    }

    public Optional<Item> find(long cursor) {
        return FeedItemRow.<FeedItemRow>findByIdOptional(cursor).map(FeedItems::item);
    }

    /** Zero while there is none. */
    public long newestCursor() {
        return FeedItemRow.getEntityManager()
                .createQuery("select coalesce(max(position), 0) from FeedItemRow", Long.class)
                .getSingleResult();
    }

    private static Item item(FeedItemRow row) {
        return new Item(
                row.position,
                Sql.label(Kind.class, row.kind),
                row.replaces,
                row.withdrawn,
                row.manifestId,
                row.publishedAt,
                Json.read(row.diff, Diff.class));
    }
}
