package dev.rugwatch.feed;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Maps;
import dev.rugwatch.ecosystem.VersionScheme;
import dev.rugwatch.finding.Acknowledgement;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.model.PackageName;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is public about one package. A static mirror answers lookups from it.
 *
 * @param clearedVersions the newest first
 */
public record PackageRecord(
        int schemaVersion,
        @JsonProperty("package") PackageName subject,
        Map<String, String> tags,
        @Nullable String lastQuietVersion,
        Freshness freshness,
        List<Lookup> releases,
        List<String> clearedVersions) {
    public PackageRecord {
        clearedVersions = requireNonNullElse(clearedVersions, List.of());
    }
    /** Takes a tag, or any spelling of a version. */
    public Lookup find(String versionOrTag) {
        String version = VersionScheme.of(subject).valid(versionOrTag)
                ? versionOrTag
                : tags.getOrDefault(versionOrTag, versionOrTag);
        Map<String, Lookup> byVersion =
                Maps.uniqueIndex(releases, release -> release.subject().version());
        return VersionScheme.of(subject)
                .find(byVersion.keySet(), version)
                .map(byVersion::get)
                .orElseGet(() -> Lookup.notDone(
                                subject.at(version),
                                Lookup.Status.UNKNOWN,
                                Lookups.NOT_SCANNED,
                                lastQuietVersion,
                                freshness)
                        .withUnjudged(takedown()));
    }

    /** The package's own, which is as true of a release that was never scanned. */
    private List<Finding> takedown() {
        return releases.stream()
                .flatMap(release -> release.findings().stream())
                .filter(finding -> finding.id().equals(TakedownFindings.idOf(subject)))
                .limit(1)
                .toList();
    }

    /** Those that its releases show. */
    public List<Acknowledgement> acknowledgements() {
        return releases.stream()
                .flatMap(release -> release.findings().stream())
                .flatMap(finding -> Stream.ofNullable(finding.acknowledged()))
                .distinct()
                .toList();
    }
}
