package dev.rugwatch.feed;

import dev.rugwatch.finding.Level;
import dev.rugwatch.store.Clearances;
import dev.rugwatch.store.Job;
import dev.rugwatch.store.Takedowns;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Whether one release may be installed now. Nothing here tells more of a held release than its lookup does.
 *
 * @param trees the manifests whose trees may be, the best first; empty if it is not cleared
 * @param obstacle why it is not, in words
 */
public record Clearance(
        String version,
        List<String> trees,
        @Nullable Instant releasedAt,
        @Nullable String obstacle) {
    public static Clearance refused(String version, String obstacle) {
        return new Clearance(version, List.of(), null, obstacle);
    }

    /** @param unfinished its scan, if that is not done; what is stored is then about other content */
    static Clearance of(
            String version,
            Optional<Clearances.Stored> stored,
            Optional<Job> unfinished,
            boolean blocked,
            Duration leastAge,
            Instant now) {
        if (blocked) {
            return refused(version, "the operator has blocked it");
        }
        if (unfinished.isPresent() || stored.isEmpty()) {
            return refused(version, unfinished.map(Lookups::whyUnfinished).orElse(Lookups.NOT_SCANNED));
        }
        Clearances.Stored known = stored.get();
        if (known.trees().isEmpty()) {
            return refused(
                    version,
                    known.held()
                            ? Lookups.HELD
                            : known.withdrawn()
                                    ? "the registry no longer offers it"
                                    : known.verdict().reaches(Level.REVIEW)
                                            ? "its verdict is "
                                                    + known.verdict().label()
                                            : "its scan was inconclusive");
        }
        Instant oldEnough = known.releasedAt().plus(leastAge);
        return !known.approved() && !leastAge.isZero() && now.isBefore(oldEnough)
                ? refused(version, "it is too new until " + oldEnough.truncatedTo(ChronoUnit.SECONDS))
                : new Clearance(version, known.trees(), known.releasedAt(), null);
    }

    /** No approval outweighs a takedown. */
    Clearance after(List<Takedowns.Reach> takedowns) {
        List<String> left = trees.stream()
                .filter(tree -> takedowns.stream().noneMatch(reach -> reach.covers(tree)))
                .toList();
        return takedowns.stream()
                .filter(reach -> left.isEmpty() && (reach.manifest() == null || trees.contains(reach.manifest())))
                .findFirst()
                .map(reach -> refused(version, reach.takedown().describe()))
                .orElseGet(() -> new Clearance(version, left, releasedAt, obstacle));
    }

    public boolean cleared() {
        return !trees.isEmpty();
    }
}
