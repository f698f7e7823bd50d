package dev.rugwatch.registry;

import com.github.zafarkhaja.semver.Version;
import com.google.common.base.Splitter;
import com.google.common.collect.Comparators;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** How an ecosystem orders its versions. */
public enum VersionScheme implements Comparator<String> {
    SEMVER,
    PEP_440;

    /** A word outranks a number. The library takes `1a` for less than `2`, which makes its order circular. */
    private static final Comparator<String> IDENTIFIERS = Comparator.<String>comparingInt(
                    part -> part.chars().allMatch(Character::isDigit) ? part.length() : Integer.MAX_VALUE)
            .thenComparing(Comparator.naturalOrder());

    private static final Comparator<Version> SEMVER_ORDER = Comparator.comparingLong(Version::majorVersion)
            .thenComparingLong(Version::minorVersion)
            .thenComparingLong(Version::patchVersion)
            .thenComparing(version -> !version.isPreRelease())
            .thenComparing(
                    version ->
                            Splitter.on('.').split(version.preReleaseVersion().orElse("")),
                    Comparators.lexicographical(IDENTIFIERS))
            .thenComparing(Version::toString);

    public static VersionScheme of(PackageName name) {
        return switch (name.ecosystem()) {
            case NPM -> SEMVER;
            case PYPI -> PEP_440;
        };
    }

    public boolean valid(String version) {
        return switch (this) {
            case SEMVER -> PackageRef.validVersion(version) && Version.isValid(version);
            case PEP_440 -> Pep440.parse(version).isPresent();
        };
    }

    @Override
    public int compare(String one, String other) {
        return switch (this) {
            case SEMVER -> SEMVER_ORDER.compare(Version.parse(one), Version.parse(other));
            case PEP_440 ->
                Pep440.ORDER.compare(
                        Pep440.parse(one).orElseThrow(), Pep440.parse(other).orElseThrow());
        };
    }

    public boolean isPrerelease(String version) {
        return switch (this) {
            case SEMVER -> Version.parse(version).isPreRelease();
            case PEP_440 -> Pep440.parse(version).orElseThrow().prerelease();
        };
    }

    /** The spelling among these of a version that may be spelt otherwise, as `1.0` is for `1.0.0` on PyPI. */
    public Optional<String> find(Collection<String> versions, String version) {
        return versions.contains(version)
                ? Optional.of(version)
                : versions.stream()
                        .filter(other -> valid(version) && compare(other, version) == 0)
                        .findFirst();
    }

    /** Earlier versions, newest first. A release is not compared with a prerelease, which its users never ran. */
    public List<String> predecessors(Collection<String> versions, String version) {
        return versions.stream()
                .filter(other -> compare(other, version) < 0 && (isPrerelease(version) || !isPrerelease(other)))
                .sorted(reversed())
                .toList();
    }
}
