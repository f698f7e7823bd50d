package dev.rugwatch.pipeline;

import dev.rugwatch.model.PackageRef;
import dev.rugwatch.registry.Packument;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which versions to scan, and what each is compared with. */
public record ReleasePlan(String version, @Nullable String baseline, boolean asReleased) {
    /** @param known the editions listed at earlier polls; empty for a new watch, which scans the last two releases */
    static List<ReleasePlan> of(Packument index, Optional<Set<String>> known) {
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
    static String edition(Packument index, String version) {
        return (version + " " + index.integrityOf(version)).strip();
    }

    public static ReleasePlan of(Packument index, String version) {
        return new ReleasePlan(
                version,
                predecessors(index.versions().keySet(), version).stream()
                        .findFirst()
                        .orElse(null),
                false);
    }

    /** Earlier versions, newest first. A release is not compared with a prerelease, which its users never ran. */
    static List<String> predecessors(Collection<String> versions, String version) {
        return versions.stream()
                .filter(other -> Packument.VERSION_ORDER.compare(other, version) < 0)
                .filter(other -> Packument.isPrerelease(version) || !Packument.isPrerelease(other))
                .sorted(Packument.VERSION_ORDER.reversed())
                .toList();
    }
}
