package dev.rugwatch.registry;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.model.PackageRef;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One version of a package with its archive on disk, ready to be scanned.
 *
 * @param document what the registry says about the version, which is what an installer goes by
 */
public record Release(PackageRef ref, Path archive, Integrity integrity, ObjectNode document, Manifest.Origin origin) {
    /** Holds dependencies to the day of publication, where that is known. */
    public Release asReleased() {
        return resolvedAsOf(origin.publishedAt());
    }

    public Release resolvedAsOf(@Nullable Instant date) {
        return new Release(
                ref,
                archive,
                integrity,
                document,
                new Manifest.Origin(
                        origin.path(),
                        origin.publishedAt(),
                        origin.publisher(),
                        origin.trustedPublisher(),
                        origin.maintainers(),
                        origin.provenance(),
                        date));
    }
}
