package dev.rugwatch.ecosystem.npm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.ecosystem.VersionRange;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.registry.Release;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Guesses which indexes npm will ask for. A wrong guess costs one request. */
public final class LikelyDependencies {
    private static final int MOST_PACKAGES = 1_000;
    private static final int AT_ONCE = 12;

    private LikelyDependencies() {}

    /** Asks for each once, a level at a time. The first range that is met for a name decides what lies below it. */
    public static void walk(Release release, Function<PackageName, Optional<Packument>> indexes) {
        Instant asOf = release.origin().resolvedAsOf();
        Set<PackageName> met = new HashSet<>(Set.of(release.ref().name()));
        List<ObjectNode> level = indexes.apply(release.ref().name()).map(_ -> release.document()).stream()
                .toList();
        while (!level.isEmpty()) {
            List<VersionRange> wanted = level.stream()
                    // Its own lock file tells npm what to fetch.
                    .filter(document -> !document.path("_hasShrinkwrap").asBoolean())
                    .flatMap(LikelyDependencies::needsOf)
                    .filter(range -> met.size() < MOST_PACKAGES && met.add(range.name()))
                    .toList();
            level = wanted.stream()
                    .gather(Gatherers.mapConcurrent(
                            AT_ONCE, range -> indexes.apply(range.name()).flatMap(index -> pick(index, range, asOf))))
                    .flatMap(Optional::stream)
                    .toList();
        }
    }

    /** Leaves out what is optional, which is mostly for other platforms. */
    private static Stream<VersionRange> needsOf(JsonNode document) {
        return Stream.of("dependencies", "peerDependencies")
                .flatMap(section -> document.path(section).propertyStream())
                .filter(need -> PackageName.valid(Npm.ECOSYSTEM, need.getKey())
                        && need.getValue().asText().matches("[\\d<>=^~*xv][\\w<>=^~*|. +-]*")
                        && !Packument.isOptional(document, need.getKey())
                        && !isBundled(document, need.getKey()))
                .map(need -> new VersionRange(
                        Npm.name(need.getKey()), need.getValue().asText()));
    }

    private static boolean isBundled(JsonNode document, String name) {
        return Stream.of("bundleDependencies", "bundledDependencies")
                .map(document::path)
                .anyMatch(bundle -> bundle.asBoolean()
                        || bundle.valueStream().anyMatch(entry -> entry.asText().equals(name)));
    }

    private static Optional<ObjectNode> pick(Packument index, VersionRange range, @Nullable Instant asOf) {
        Predicate<String> fits = version ->
                (asOf == null || !index.times().getOrDefault(version, asOf).isAfter(asOf)) && range.allows(version);
        try {
            return index.resolve(PackageRef.LATEST)
                    .filter(fits)
                    .or(() -> index.versions().keySet().stream().filter(fits).max(Npm.VERSIONS))
                    .map(index.versions()::get)
                    // npm would look for another.
                    .filter(document -> !document.has("deprecated"));
        } catch (BadInputException e) {
            // npm reads more kinds of range.
            return Optional.empty();
        }
    }
}
