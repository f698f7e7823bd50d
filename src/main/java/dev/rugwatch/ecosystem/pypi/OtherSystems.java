package dev.rugwatch.ecosystem.pypi;

import dev.rugwatch.ecosystem.VersionRange;
import dev.rugwatch.fact.Dependency;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageName;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Settles which versions macOS and Windows would install beside a tree, so that a later one shows as a change. */
final class OtherSystems {
    private static final int MOST_PACKAGES = 200;

    private OtherSystems() {}

    /**
     * @param wanted the range of each requirement that only they have, by name
     * @param installed the names in the sandbox's own tree
     * @return one that the index cannot settle keeps its range
     */
    static List<Dependency> settle(
            Map<String, String> wanted, Set<String> installed, PypiRegistry registry, Instant asOf) {
        Set<String> met = new HashSet<>(installed);
        Deque<Map.Entry<String, String>> waiting = new ArrayDeque<>(wanted.entrySet());
        List<Dependency> settled = new ArrayList<>();
        while (!waiting.isEmpty() && settled.size() < MOST_PACKAGES) {
            Map.Entry<String, String> need = waiting.remove();
            if (met.add(need.getKey())) {
                String version = need.getValue();
                try {
                    PackageName name = Pypi.name(need.getKey());
                    PypiProject project = registry.index(name)
                            .orElseGet(() -> PypiProject.of(name, List.of()))
                            .asOf(asOf);
                    version = new VersionRange(name, need.getValue()).choose(project);
                    registry.archive(project.onlyElsewhere(version).getFirst())
                            .flatMap(PythonArchive::readIfSound)
                            .ifPresent(archive ->
                                    waiting.addAll(archive.rangesRequired().entrySet()));
                } catch (BadInputException e) {
                    // Reading its code will say so.
                }
                settled.add(new Dependency("", need.getKey(), version, ""));
            }
        }
        return settled;
    }
}
