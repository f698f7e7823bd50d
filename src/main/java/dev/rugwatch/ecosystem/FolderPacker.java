package dev.rugwatch.ecosystem;

import com.google.common.io.ByteStreams;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.recording.Identity;
import dev.rugwatch.sandbox.Engine;
import dev.rugwatch.sandbox.Identities;
import dev.rugwatch.sandbox.Sandbox;
import dev.rugwatch.sandbox.SandboxShell;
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

    private FolderPacker() {}

    /** Returns whose kind of package it is. */
    static PackageManager pack(Engine engine, Path folder, Path archive) throws IOException {
        PackageManager manager = managerOf(folder);
        PackageFormat.Packing packing = manager.format().packing(folder);
        Identity identity =
                Identities.random(engine.image().contents(), new PackageName(manager, "folder"), manager.layout());
        String copy = identity.home() + "/package";
        try (Sandbox sandbox = engine.startSandbox(engine.image(), identity, Duration.ofMinutes(5))) {
            SandboxShell shell = new SandboxShell(sandbox, identity);
            shell.unpack(copy, tar -> addChildren(tar, folder.toRealPath(), "", packing.skipped()));
            shell.run(
                    packing.script(),
                    List.of(copy),
                    _ -> {},
                    stdout -> Files.copy(
                            ByteStreams.limit(stdout, LARGEST_ARCHIVE), archive, StandardCopyOption.REPLACE_EXISTING));
        } catch (SandboxShell.FailedException e) {
            engine.requireRunning();
            throw new BadInputException("cannot pack " + folder + ": " + RugwatchException.describe(e), e);
        }
        return manager;
    }

    private static PackageManager managerOf(Path folder) throws IOException {
        PackageManager best = null;
        PackageFormat.Match strongest = PackageFormat.Match.NONE;
        for (PackageManager manager : PackageManager.all()) {
            PackageFormat.Match match = manager.format().matchFolder(folder);
            if (match.compareTo(strongest) > 0) {
                best = manager;
                strongest = match;
            }
        }
        if (best == null) {
            List<String> files = PackageManager.all().stream()
                    .flatMap(manager -> manager.format().declarationFiles().stream())
                    .toList();
            throw new BadInputException(folder + " is not a package: it has no "
                    + String.join(", ", files.subList(0, files.size() - 1)) + " or " + files.getLast());
        }
        return best;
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
