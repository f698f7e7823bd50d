package dev.rugwatch.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Digests;
import dev.rugwatch.model.RugwatchException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HexFormat;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A folder that holds a static copy. Each file is replaced whole, so it can be served while it is written. */
public final class MirrorFolder {
    private final Path folder;
    private final SortedMap<String, String> digests = new TreeMap<>();

    /** Refuses a folder that has a `v1` of someone else's, since files that are no longer public are removed from it. */
    public MirrorFolder(Path folder) {
        this.folder = folder;
        if (Files.exists(folder.resolve("v1")) && !Files.exists(folder.resolve(Mirror.INDEX))) {
            throw new BadInputException(folder + " has a v1 that is not from an export; choose another folder");
        }
        try {
            Files.createDirectories(folder);
            if (!Files.exists(folder.resolve(Mirror.INDEX))) {
                Files.createFile(folder.resolve(Mirror.INDEX));
            }
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot write to " + folder + ": it must be a folder that can be written to", e);
        }
    }

    void write(String path, String content) {
        write(path, content.getBytes(UTF_8));
    }

    void write(String path, byte[] content) {
        replace(path, content);
        digests.put(
                path, "sha256:" + HexFormat.of().formatHex(Digests.of("SHA-256").digest(content)));
    }

    private void replace(String path, byte[] content) {
        try {
            Path file = folder.resolve(path);
            Files.createDirectories(file.getParent());
            Files.move(Files.write(folder.resolve("v1/.draft"), content), file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new RugwatchException("cannot write " + folder.resolve(path), e);
        }
    }

    List<Statement.Subject> written() {
        return digests.entrySet().stream()
                .map(file -> Statement.Subject.of(file.getKey(), file.getValue()))
                .toList();
    }

    void finish(String index) {
        replace(Mirror.INDEX, index.getBytes(UTF_8));
        try {
            for (String path : filesIn(folder)) {
                if (!digests.containsKey(path)) {
                    Files.delete(folder.resolve(path));
                }
            }
        } catch (IOException e) {
            throw new RugwatchException("cannot remove an old file from " + folder, e);
        }
    }

    static List<String> filesIn(Path folder) {
        try (Stream<Path> files = Files.walk(folder.resolve("v1"))) {
            return files.filter(file -> !Files.isDirectory(file))
                    .map(file -> folder.relativize(file).toString().replace(File.separatorChar, '/'))
                    .toList();
        } catch (IOException e) {
            throw new RugwatchException("cannot list " + folder, e);
        }
    }
}
