package dev.rugwatch.store;

import static java.util.Objects.requireNonNullElse;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The folder that one service keeps its state in. */
public final class DataFolder implements AutoCloseable {
    private static final String PASSWORD = "postgres-password";

    private final Path folder;
    private final FileChannel lock;
    private @Nullable EmbeddedPostgres postgres;

    private DataFolder(Path folder, FileChannel lock) {
        this.folder = folder;
        this.lock = lock;
    }

    public static Path choose(@Nullable Path given, Settings settings) {
        return requireNonNullElse(given, settings.get(Setting.STATE_FOLDER).resolve("data"));
    }

    /** The database of the service that is using a folder; empty if none is. */
    public static Optional<Database> runningDatabase(Path folder) {
        if (!Files.isDirectory(folder.resolve("postgres"))) {
            throw new BadInputException(
                    "no service has kept its data in " + folder + "; give --data, or set " + Setting.DB_URL.name());
        }
        try (FileChannel lock = FileChannel.open(folder.resolve("lock"), StandardOpenOption.WRITE)) {
            if (lock.tryLock() != null) {
                return Optional.empty();
            }
            // PostgreSQL writes its port on the fourth line.
            int port = Integer.parseInt(Files.readAllLines(folder.resolve("postgres/postmaster.pid"))
                    .get(3));
            return Optional.of(EmbeddedPostgres.at(
                    port, Files.readString(folder.resolve(PASSWORD)).strip()));
        } catch (IOException e) {
            throw new RugwatchException("cannot read the data in " + folder, e);
        }
    }

    public static DataFolder open(Path path) {
        try {
            Path folder = Files.createDirectories(path.toAbsolutePath());
            FileChannel lock =
                    FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                throw new RugwatchException("another Rugwatch is using " + folder + "; give this one its own --data");
            }
            return new DataFolder(folder, lock);
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot keep data in " + path + ": it must be a folder that can be written to", e);
        }
    }

    /** The content of a file that only its owner can read, made at random on first use. */
    public String secret(String name) {
        Path file = folder.resolve(name);
        try {
            if (!Files.exists(file)) {
                byte[] random = new byte[24];
                new SecureRandom().nextBytes(random);
                Path draft = Files.writeString(
                        Files.createTempFile(folder, name, ""), HexFormat.of().formatHex(random) + "\n");
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            }
            String secret = Files.readString(file).strip();
            if (secret.isEmpty()) {
                throw new BadInputException(file + " is empty");
            }
            return secret;
        } catch (IOException e) {
            throw new RugwatchException("cannot keep " + file, e);
        }
    }

    public Database startPostgres() {

        try {
            postgres = new EmbeddedPostgres(folder, secret(PASSWORD), folder.resolve(PASSWORD));
            return postgres.database();
        } catch (IOException e) {
            throw new RugwatchException(
                    "cannot start PostgreSQL in " + folder + ", which must not be inside another user's private folder",
                    e);
        }
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            if (postgres != null) {
                postgres.close();
            }
        }
    }
}
