package dev.rugwatch.ecosystem;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageName;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a registry lists of one package. */
public interface PackageIndex {
    PackageName name();

    Map<String, String> tags();

    /** Oldest first, by version. */
    List<String> orderedVersions();

    /** The exact version that a version or tag stands for. */
    Optional<String> resolve(String versionOrTag);

    /** The digest of the file that would be installed; empty text if the registry gives none. */
    String integrityOf(String version);

    /** Whether only an exact pin still installs it. */
    boolean yanked(String version);

    /** How many of its entries could not be read. */
    int malformed();

    /** The version that its users had before. */
    default Optional<String> predecessorOf(String version) {
        return VersionScheme.of(name()).predecessors(orderedVersions(), version).stream()
                .filter(earlier -> !yanked(earlier))
                .findFirst();
    }

    default String require(String versionOrTag) {
        return resolve(versionOrTag)
                .orElseThrow(() -> new BadInputException(name() + " has no version or tag " + versionOrTag
                        + "; the newest is " + orderedVersions().getLast()));
    }
}
