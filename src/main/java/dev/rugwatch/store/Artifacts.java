package dev.rugwatch.store;

import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.RugwatchException;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import javax.sql.DataSource;

/** Archives as they were published, so that a release can be scanned after it has been taken down. */
@Singleton
public final class Artifacts {
    /** A larger one is kept only as long as the cache and the registry have it. */
    private static final long LARGEST = 64L << 20;

    private final Sql sql;

    Artifacts(DataSource database) {
        sql = new Sql(database);
    }

    public void keep(PackageRef release, String digest, Path archive) {
        contentOf(archive)
                .ifPresent(content -> sql.run(
                        "insert into artifact (digest, name, version, content) values (?, ?, ?, ?) on conflict do nothing",
                        digest,
                        release.name(),
                        release.version(),
                        content));
    }

    static Optional<byte[]> contentOf(Path archive) {
        try {
            return Files.size(archive) <= LARGEST ? Optional.of(Files.readAllBytes(archive)) : Optional.empty();
        } catch (IOException e) {
            throw new RugwatchException("cannot keep an archive", e);
        }
    }
}
