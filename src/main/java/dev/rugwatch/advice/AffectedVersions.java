package dev.rugwatch.advice;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.ecosystem.PackageManager;
import dev.rugwatch.ecosystem.VersionScheme;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads which versions an OSV record is about, as its schema says to. */
final class AffectedVersions {
    private AffectedVersions() {}

    static Optional<PackageName> subjectOf(JsonNode affected) {
        String name = affected.at("/package/name").asText();
        return PackageManager.all().stream()
                .filter(manager -> manager.osvName()
                                .equals(affected.at("/package/ecosystem").asText())
                        && PackageName.valid(manager, name))
                .map(manager -> new PackageName(manager, name))
                .findFirst();
    }

    private static Stream<JsonNode> about(JsonNode record, PackageName name) {
        return record.path("affected")
                .valueStream()
                .filter(affected -> subjectOf(affected).filter(name::equals).isPresent());
    }

    static boolean include(JsonNode record, PackageRef release) {
        VersionScheme scheme = VersionScheme.of(release.name());
        return about(record, release.name())
                .anyMatch(affected -> scheme.find(
                                        affected.path("versions")
                                                .valueStream()
                                                .map(JsonNode::asText)
                                                .filter(scheme::valid)
                                                .toList(),
                                        release.version())
                                .isPresent()
                        || ranges(affected).anyMatch(range -> inRange(range, release.version(), scheme)));
    }

    private static Stream<JsonNode> ranges(JsonNode affected) {
        return affected.path("ranges")
                .valueStream()
                .filter(range -> range.path("type").asText().matches("SEMVER|ECOSYSTEM"));
    }

    /** The last event that the version has passed decides. */
    private static boolean inRange(JsonNode range, String version, VersionScheme scheme) {
        Optional<String> introduced = bounds(range, "introduced", scheme)
                .filter(bound -> scheme.compare(bound, version) <= 0)
                .max(scheme);
        boolean fromStart = range.path("events")
                .valueStream()
                .anyMatch(event -> event.path("introduced").asText().equals("0"));
        Predicate<String> sinceThen = bound -> introduced.isEmpty() || scheme.compare(bound, introduced.get()) >= 0;
        return (fromStart || introduced.isPresent())
                && bounds(range, "fixed", scheme)
                        .filter(bound -> introduced.filter(bound::equals).isEmpty())
                        .noneMatch(bound -> sinceThen.test(bound) && scheme.compare(bound, version) <= 0)
                && bounds(range, "last_affected", scheme)
                        .noneMatch(bound -> sinceThen.test(bound) && scheme.compare(bound, version) < 0);
    }

    static Optional<String> fixedIn(JsonNode record, PackageRef release) {
        VersionScheme scheme = VersionScheme.of(release.name());
        return about(record, release.name())
                .flatMap(AffectedVersions::ranges)
                .flatMap(range -> bounds(range, "fixed", scheme))
                .filter(bound -> scheme.compare(bound, release.version()) > 0)
                .min(scheme);
    }

    private static Stream<String> bounds(JsonNode range, String kind, VersionScheme scheme) {
        return range.path("events")
                .valueStream()
                .map(event -> event.path(kind).asText())
                .filter(scheme::valid);
    }
}
