package dev.rugwatch.pipeline;

import dev.rugwatch.ecosystem.PackageIndex;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.store.JobQueue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Decides which versions to scan, and what each is compared with. */
final class ReleasePlan {
    private ReleasePlan() {}

    /** @param known the editions listed at earlier polls; empty for a new watch, which scans the last two releases */
    static List<JobQueue.Wanted> of(PackageIndex index, Optional<Set<String>> known) {
        String latest =
                index.resolve(PackageRef.LATEST).orElse(index.orderedVersions().getLast());
        if (known.isPresent()) {
            // A version from before the watch began matters once it is tagged as latest.
            return of(
                    index,
                    index.orderedVersions().stream()
                            .filter(version ->
                                    version.equals(latest) || !known.get().contains(edition(index, version)))
                            .toList());
        }
        return Stream.concat(
                        index.predecessorOf(latest).stream()
                                .map(earlier -> new JobQueue.Wanted(earlier, index.integrityOf(earlier), null, true)),
                        of(index, List.of(latest)).stream())
                .toList();
    }

    /** Private registries let a version be published again with other content. */
    static String edition(PackageIndex index, String version) {
        return (version + " " + index.integrityOf(version)).strip();
    }

    static List<JobQueue.Wanted> of(PackageIndex index, List<String> versions) {
        Map<String, String> predecessors = index.predecessors();
        return versions.stream()
                .map(version ->
                        new JobQueue.Wanted(version, index.integrityOf(version), predecessors.get(version), false))
                .toList();
    }
}
