package dev.rugwatch.audit;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import dev.rugwatch.knowledge.Clients;
import dev.rugwatch.knowledge.FilePattern;
import dev.rugwatch.knowledge.SensitiveFile.Servers;
import dev.rugwatch.model.Settings;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds, on this machine, the files in which {@link Clients} list their servers. */
public final class ClientFiles {
    private ClientFiles() {}

    public static List<Path> ofProject(Path folder) {
        return existing(under(folder, FilePattern.Base.PROJECT));
    }

    public static List<Path> ofUser(Settings settings) {
        return ofUser(settings, FileSystems.getDefault());
    }

    static List<Path> ofUser(Settings settings, FileSystem disk) {
        Path home = disk.getPath(settings.homeText());
        Stream<Path> applicationData = Stream.concat(
                FilePattern.APPLICATION_DATA_FOLDERS.stream().map(home::resolve),
                FilePattern.APPLICATION_DATA_VARIABLES.stream()
                        .flatMap(name -> settings.variable(name).stream())
                        .map(disk::getPath));
        return existing(Streams.concat(
                under(home, FilePattern.Base.HOME),
                Clients.serverLists().flatMap(list -> moved(list, settings, disk)),
                applicationData.flatMap(folder -> under(folder, FilePattern.Base.APPLICATION_DATA))));
    }

    /** Whether a file holds other settings too, which must not be taken for servers. */
    static boolean isShared(Path file) {
        return Clients.isShared(String.valueOf(file.getFileName()));
    }

    private static Stream<Path> under(Path folder, FilePattern.Base base) {
        return Clients.serverLists()
                .map(Servers::location)
                .filter(location -> location.base() == base)
                .flatMap(location -> matching(folder.resolve(location.folder()), location));
    }

    /** The folder whose project file this is; for any other file, the one that it is in. */
    static Path projectOf(Path file) {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        return Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .limit(3)
                .filter(parent -> ofProject(parent).contains(file.toAbsolutePath()))
                .findFirst()
                .orElse(folder);
    }

    private static Stream<Path> moved(Servers list, Settings settings, FileSystem disk) {
        return Stream.ofNullable(list.folderVariable())
                .flatMap(name -> settings.variable(name).stream())
                .flatMap(folder -> matching(disk.getPath(folder), list.location()));
    }

    /** A wildcard is never made a path, which Windows would refuse. */
    private static Stream<Path> matching(Path folder, FilePattern location) {
        if (!location.hasWildcard()) {
            return Stream.of(folder.resolve(location.fileName()));
        }
        if (!Files.isDirectory(folder)) {
            return Stream.empty();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> location.covers(String.valueOf(file.getFileName()))).sorted().toList().stream();
        } catch (IOException e) {
            // Reading it fails too, and is reported with the other faults.
            return Stream.of(folder);
        }
    }

    private static List<Path> existing(Stream<Path> files) {
        return files.filter(Files::exists).toList();
    }
}
