package dev.rugwatch.pipeline;

import dev.rugwatch.ecosystem.PackageIndex;
import dev.rugwatch.model.PackageRef;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which versions to scan, and what each is compared with. */
public record ReleasePlan(String version, @Nullable String baseline, boolean asReleased) {
    /** @param known the editions listed at earlier polls; empty for a new watch, which scans the last two releases */
    static List<ReleasePlan> of(PackageIndex index, Optional<Set<String>> known) {
        String latest =
                index.resolve(PackageRef.LATEST).orElse(index.orderedVersions().getLast());
        if (known.isPresent()) {
            // A version from before the watch began matters once it is tagged as latest.
            return index.orderedVersions().stream()
                    .filter(version -> version.equals(latest) || !known.get().contains(edition(index, version)))
                    .map(version -> of(index, version))
                    .toList();
        }
        ReleasePlan plan = of(index, latest);
        return plan.baseline() == null ? List.of(plan) : List.of(new ReleasePlan(plan.baseline(), null, true), plan);
    }

    /** Private registries let a version be published again with other content. */
    static String edition(PackageIndex index, String version) {
        return (version + " " + index.integrityOf(version)).strip();
    }

    public static ReleasePlan of(PackageIndex index, String version) {
        return new ReleasePlan(version, index.predecessorOf(version).orElse(null), false);
    }
}
