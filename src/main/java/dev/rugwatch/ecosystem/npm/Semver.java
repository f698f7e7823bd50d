package dev.rugwatch.ecosystem.npm;

import com.github.zafarkhaja.semver.ParseException;
import com.github.zafarkhaja.semver.Version;
import com.google.common.base.Splitter;
import com.google.common.collect.Comparators;
import dev.rugwatch.ecosystem.VersionRange;
import dev.rugwatch.ecosystem.VersionScheme;
import dev.rugwatch.model.PackageRef;
import java.util.Comparator;

/** Semantic versions, and npm's ranges of them. */
final class Semver implements VersionScheme {
    /** A word outranks a number. The library takes `1a` for less than `2`, which makes its order circular. */
    private static final Comparator<String> IDENTIFIERS = Comparator.<String>comparingInt(
                    part -> part.chars().allMatch(Character::isDigit) ? part.length() : Integer.MAX_VALUE)
            .thenComparing(Comparator.naturalOrder());

    private static final Comparator<Version> ORDER = Comparator.comparingLong(Version::majorVersion)
            .thenComparingLong(Version::minorVersion)
            .thenComparingLong(Version::patchVersion)
            .thenComparing(version -> !version.isPreRelease())
            .thenComparing(
                    version ->
                            Splitter.on('.').split(version.preReleaseVersion().orElse("")),
                    Comparators.lexicographical(IDENTIFIERS))
            .thenComparing(Version::toString);

    @Override
    public boolean valid(String version) {
        return PackageRef.validVersion(version) && Version.isValid(version);
    }

    @Override
    public int compare(String one, String other) {
        return ORDER.compare(Version.parse(one), Version.parse(other));
    }

    @Override
    public String renovateName() {
        return "npm";
    }

    @Override
    public boolean isPrerelease(String version) {
        return Version.parse(version).isPreRelease();
    }

    @Override
    public boolean inRange(String version, VersionRange range) {
        try {
            return Splitter.on("||")
                    .trimResults()
                    .splitToStream(range.text())
                    .anyMatch(all -> satisfiesAll(all, version));
        } catch (ParseException | IllegalArgumentException | ArithmeticException e) {
            throw range.unreadable();
        }
    }

    private static boolean satisfiesAll(String comparators, String version) {
        return Splitter.on(' ')
                .omitEmptyStrings()
                .splitToStream(
                        comparators.replaceAll("(\\S+) - (\\S+)", ">=$1 <=$2").replaceAll("([<>=^~]) *v?", "$1"))
                .allMatch(comparator -> satisfies(Version.parse(version), comparator));
    }

    private static boolean satisfies(Version version, String comparator) {
        String bare = comparator.replaceAll("^[<>=]*v?|(\\.[xX*])+$", "");
        // To npm a partial version is a whole line of releases, so that 2.1.0 is "<=2" and is not ">2".
        boolean onLine = bare.matches("\\d+(\\.\\d+)?") && version.satisfies(bare);
        if (bare.matches("[xX*]") || onLine) {
            return !comparator.matches("[<>][^=].*");
        }
        return version.satisfies(comparator.replaceAll("^v|(\\.[xX*])+$", ""));
    }
}
