package dev.rugwatch.ecosystem.gate;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.registry.Integrity;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The archives of one scanned release and of all its dependencies, as the gate hands them out.
 *
 * @param manifest the id of the scan
 */
public record Tree(PackageRef release, String manifest, List<File> files) {
    /**
     * @param description what its ecosystem's index has to say of it
     * @param needsLogin whether the registry gave it only for credentials
     */
    public record File(
            PackageRef release,
            String name,
            Integrity integrity,
            long size,
            @Nullable Instant publishedAt,
            ObjectNode description,
            boolean needsLogin) {}

    /** @param archive has been checked against the file's digest */
    public record Fetched(File file, Path archive) {
        public static Fetched of(
                PackageRef release,
                String name,
                Integrity integrity,
                Path archive,
                @Nullable Instant publishedAt,
                ObjectNode description,
                boolean needsLogin) {
            return new Fetched(
                    new File(release, name, integrity, archive.toFile().length(), publishedAt, description, needsLogin),
                    archive);
        }
    }

    /** The server's own files are those of this release alone, even if a dependency asks for another. */
    public Stream<File> filesOf(PackageName name) {
        return files.stream()
                .filter(file -> file.release().name().equals(name))
                .filter(file -> !name.equals(release.name()) || file.release().equals(release));
    }

    public boolean needsLogin() {
        return files.stream().anyMatch(File::needsLogin);
    }

    /** For a registry that no longer has what a scan ran. */
    public static RugwatchException gone(Object what) {
        return new RugwatchException("the registry no longer has " + what + " as it was scanned");
    }
}
