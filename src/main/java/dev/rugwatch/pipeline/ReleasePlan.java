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
    /** @param known the versions listed at earlier polls; empty for a new watch, which scans the last two releases */
    static List<ReleasePlan> of(Packument index, Optional<Set<String>> known) {
        if (known.isPresent()) {
            return index.orderedVersions().stream()
                    .filter(version -> !known.get().contains(version))
                    .map(version -> of(index, version))
                    .toList();
        }
        ReleasePlan latest = of(
                index,
                index.resolve(PackageRef.LATEST).orElse(index.orderedVersions().getLast()));
        return latest.baseline() == null
                ? List.of(latest)
                : List.of(new ReleasePlan(latest.baseline(), null, true), latest);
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
