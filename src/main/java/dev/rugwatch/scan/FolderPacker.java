package dev.rugwatch.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.ByteStreams;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Identity;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.sandbox.Engine;
import dev.rugwatch.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** Packs a folder as `npm publish` would, in a sandbox of its own, so that none of its scripts can run on the host. */
final class FolderPacker {
    private static final long LARGEST_ARCHIVE = 1L << 30;

    private FolderPacker() {}

    static void pack(Engine engine, Path folder, Path archive) throws IOException {
        Path declaration = folder.resolve("package.json");
        if (!Files.isRegularFile(declaration)) {
            throw new BadInputException(folder + " is not an npm package: it has no package.json");
        }
        JsonNode declared = Json.tryParse(new String(Files.readAllBytes(declaration), UTF_8).replace("\uFEFF", ""))
                .orElseThrow(() -> new BadInputException(declaration + " is not valid JSON in UTF-8"));
        boolean bundles = declared.has("bundleDependencies") || declared.has("bundledDependencies");
        Identity identity = Identities.random(engine.image().contents());
        String copy = identity.home() + "/package";
        try (Sandbox sandbox = engine.startSandbox(identity, Duration.ofMinutes(5))) {
            Chores chores = new Chores(sandbox, identity);
            chores.unpack(
                    copy,
                    tar -> addChildren(
                            tar, folder.toRealPath(), "", bundles ? Set.of(".git") : Set.of(".git", "node_modules")));
            chores.run(
                    "cd \"$1\"; npm pack --ignore-scripts --offline --loglevel=error --pack-destination=/tmp >/dev/null; cat /tmp/*.tgz",
                    List.of(copy),
                    _ -> {},
                    stdout -> Files.copy(
                            ByteStreams.limit(stdout, LARGEST_ARCHIVE), archive, StandardCopyOption.REPLACE_EXISTING));
        } catch (Chores.FailedException e) {
            engine.requireRunning();
            throw new BadInputException("npm cannot pack " + folder + ": " + RugwatchException.describe(e), e);
        }
    }

    /** Links are copied as links, so that a folder cannot pull in a file from elsewhere on the host. */
    private static void addChildren(TarArchiveOutputStream tar, Path folder, String prefix, Set<String> skipped)
            throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            for (Path child : children.filter(
                            path -> !skipped.contains(path.getFileName().toString()))
                    .sorted()
                    .toList()) {
                String name = prefix + child.getFileName();
                if (Files.isSymbolicLink(child)) {
                    TarArchiveEntry entry = new TarArchiveEntry(name, TarConstants.LF_SYMLINK);
                    entry.setLinkName(Files.readSymbolicLink(child).toString());
                    tar.putArchiveEntry(entry);
                    tar.closeArchiveEntry();
                } else if (Files.isDirectory(child)) {
                    addChildren(tar, child, name + "/", Set.of(".git"));
                } else if (Files.isRegularFile(child)) {
                    TarArchiveEntry entry = new TarArchiveEntry(name);
                    entry.setSize(Files.size(child));
                    entry.setMode(Files.isExecutable(child) ? 0b111_101_101 : 0b110_100_100);
                    tar.putArchiveEntry(entry);
                    Files.copy(child, tar);
                    tar.closeArchiveEntry();
                }
            }
        }
    }
}
