package dev.rugwatch.ecosystem;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import java.util.List;

/** A range of a package's versions, as its ecosystem writes them. */
public record VersionRange(PackageName name, String text) {
    /** The library's parser recurses once for each bracket. */
    private static final int LONGEST = 500;

    /** The release that an installer takes. */
    public String choose(PackageIndex index) {
        List<String> allowed = index.orderedVersions().stream()
                .filter(version -> !index.yanked(version) && allows(version))
                .toList();
        if (allowed.isEmpty()) {
            throw new BadInputException("no release of " + name + " fits " + text);
        }
        return index.resolve(PackageRef.LATEST).filter(allowed::contains).orElse(allowed.getLast());
    }

    public boolean allows(String version) {
        if (text.length() > LONGEST) {
            throw unreadable();
        }
        VersionScheme scheme = VersionScheme.of(name);
        return !scheme.isPrerelease(version) && scheme.inRange(version, this);
    }

    public BadInputException unreadable() {
        return new BadInputException("cannot read '" + text + "' as a range of versions of " + name);
    }
}
