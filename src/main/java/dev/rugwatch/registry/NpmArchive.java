package dev.rugwatch.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.ByteStreams;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Ecosystem;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Manifest;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.RugwatchException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** Reads an npm tarball as a stream. Nothing is ever unpacked on the host. */
public final class NpmArchive {
    private static final long MOST_UNPACKED_BYTES = 2L << 30;
    private static final int LARGEST_FILE_READ = 32 << 20;

    private NpmArchive() {}

    /** Calls back with each wanted file's path, below the archive's top folder, and its content. */
    public static void forEachFile(Path archive, Predicate<String> wanted, BiConsumer<String, byte[]> action)
            throws IOException {
        try (InputStream file = new BufferedInputStream(Files.newInputStream(archive))) {
            file.mark(2);
            boolean compressed = file.read() == 0x1f && file.read() == 0x8b;
            file.reset();
            try (InputStream plain = compressed ? new GZIPInputStream(file, 64 << 10) : file;
                    TarArchiveInputStream tar = new TarArchiveInputStream(plain, UTF_8.name())) {
                long unpacked = 0;
                for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                    unpacked += TarConstants.DEFAULT_RCDSIZE + entry.getRealSize();
                    if (unpacked > MOST_UNPACKED_BYTES) {
                        throw new IOException("it unpacks to more than 2 GiB");
                    }
                    String name = entry.getName().replaceFirst("^(\\./)?[^/]*/", "");
                    if (entry.isFile() && entry.getSize() <= LARGEST_FILE_READ && wanted.test(name)) {
                        action.accept(name, tar.readAllBytes());
                    }
                }
                // Reading to the end checks the gzip trailer.
                ByteStreams.exhaust(ByteStreams.limit(plain, MOST_UNPACKED_BYTES));
            }
        }
    }

    /**
     * Takes an archive that no registry vouches for into the cache.
     *
     * @param draft a file from {@link ArchiveCache#newDraft}, which this consumes
     * @param source where the user has it
     */
    public static Release admit(ArchiveCache cache, Path draft, String source) throws IOException {
        try {
            ObjectNode document = describe(draft, source);
            String version = document.path("version").asText();
            if (!PackageName.valid(Ecosystem.NPM, document.path("name").asText()) || !Packument.validVersion(version)) {
                throw new BadInputException(source + ": package.json needs a valid name and a version such as 1.0.0");
            }
            Integrity integrity = Integrity.ofFile("sha512", draft);
            return new Release(
                    PackageName.npm(document.path("name").asText()).at(version),
                    cache.admit(draft, integrity),
                    integrity,
                    document,
                    new Manifest.Origin(source, null, null, null, null));
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static ObjectNode describe(Path archive, String source) {
        Map<String, String> files = new HashMap<>();
        try {
            forEachFile(
                    archive,
                    Set.of("package.json", "npm-shrinkwrap.json")::contains,
                    (name, content) -> files.put(name, new String(content, UTF_8).replace("\uFEFF", "")));
        } catch (IOException | IllegalArgumentException e) {
            throw new BadInputException(source + " is not a readable npm tarball: " + RugwatchException.describe(e), e);
        }
        if (!(Json.tryParse(files.getOrDefault("package.json", "")).orElse(null) instanceof ObjectNode declared)) {
            throw new BadInputException(source + " is not an npm tarball: it holds no valid package.json");
        }
        return Packument.slim(declared).put("_hasShrinkwrap", files.containsKey("npm-shrinkwrap.json"));
    }
}
