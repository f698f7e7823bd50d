package dev.rugwatch.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.io.ByteStreams;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Ecosystem;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.recording.Identity;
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

/** Packs a folder as it would be published, in a sandbox of its own, so that none of its scripts can run on the host. */
final class FolderPacker {
    private static final long LARGEST_ARCHIVE = 1L << 30;

    private static final String NPM_PACK =
            "cd \"$1\"; npm pack --ignore-scripts --offline --loglevel=error --pack-destination=/tmp >/dev/null; cat /tmp/*.tgz";
    /** A backend would run the project's code to make a source archive, so this takes what git would track. */
    private static final String SOURCE_PACK = """
            cd "$1"; git init -q --template=
            git ls-files -z --others --exclude-standard --exclude=__pycache__ --exclude='*.egg-info' |
              tar -c --null -T - --transform='flags=r;s,^,package/,' --mtime=@1700000000 --owner=0 --group=0 | gzip -n
            """;

    private FolderPacker() {}

    /** Returns whose kind of package it is. */
    static Ecosystem pack(Engine engine, Path folder, Path archive) throws IOException {
        Path declaration = folder.resolve("package.json");
        boolean python =
                Stream.of("pyproject.toml", "setup.py").map(folder::resolve).anyMatch(Files::isRegularFile);
        if (!python && !Files.isRegularFile(declaration)) {
            throw new BadInputException(
                    folder + " is not a package: it has no package.json, pyproject.toml or setup.py");
        }
        JsonNode declared = !Files.isRegularFile(declaration)
                ? MissingNode.getInstance()
                : Json.tryParse(new String(Files.readAllBytes(declaration), UTF_8).replace("\uFEFF", ""))
                        .orElseThrow(() -> new BadInputException(declaration + " is not valid JSON in UTF-8"));
        // A Python project may have a package.json for its tools.
        Ecosystem ecosystem = python && !declared.has("bin") ? Ecosystem.PYPI : Ecosystem.NPM;
        boolean bundles = declared.has("bundleDependencies") || declared.has("bundledDependencies");
        Identity identity = Identities.random(engine.image().contents(), new PackageName(ecosystem, "folder"));
        String copy = identity.home() + "/package";
        try (Sandbox sandbox = engine.startSandbox(identity, Duration.ofMinutes(5))) {
            SandboxShell chores = new SandboxShell(sandbox, identity);
            chores.unpack(
                    copy,
                    tar -> addChildren(
                            tar,
                            folder.toRealPath(),
                            "",
                            bundles ? Set.of(".git") : Set.of(".git", "node_modules", ".venv", "venv", ".tox")));
            chores.run(
                    ecosystem == Ecosystem.NPM ? NPM_PACK : SOURCE_PACK,
                    List.of(copy),
                    _ -> {},
                    stdout -> Files.copy(
                            ByteStreams.limit(stdout, LARGEST_ARCHIVE), archive, StandardCopyOption.REPLACE_EXISTING));
        } catch (SandboxShell.FailedException e) {
            engine.requireRunning();
            throw new BadInputException("cannot pack " + folder + ": " + RugwatchException.describe(e), e);
        }
        return ecosystem;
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
