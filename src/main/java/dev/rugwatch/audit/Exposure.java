package dev.rugwatch.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who else can get at a file.
 *
 * @param permissions as `ls` shows them
 * @param trackedByGit null if git could not say
 */
public record Exposure(
        String permissions,
        boolean othersRead,
        boolean othersWrite,
        @Nullable Boolean trackedByGit) {
    static Exposure of(Path file) {
        try {
            Path real = file.toRealPath();
            // Windows has access lists instead, which are not read.
            if (!real.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                return new Exposure("unknown", false, false, tracked(real));
            }
            Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(real);
            boolean reachable = true;
            for (Path folder = real.getParent(); folder != null; folder = folder.getParent()) {
                reachable &= Files.getPosixFilePermissions(folder).contains(PosixFilePermission.OTHERS_EXECUTE);
            }
            return new Exposure(
                    PosixFilePermissions.toString(permissions),
                    reachable && permissions.contains(PosixFilePermission.OTHERS_READ),
                    reachable && permissions.contains(PosixFilePermission.OTHERS_WRITE),
                    tracked(real));
        } catch (IOException e) {
            // A pipe has no path of its own.
            return new Exposure("unknown", false, false, null);
        }
    }

    private static @Nullable Boolean tracked(Path file) {
        // A repository's own settings could name a monitor program for git to run.
        ProcessBuilder git = new ProcessBuilder(
                        "git",
                        "-c",
                        "core.fsmonitor=false",
                        "--literal-pathspecs",
                        "ls-files",
                        "--error-unmatch",
                        "--",
                        String.valueOf(file.getFileName()))
                .directory(new File(String.valueOf(file.getParent())))
                .redirectErrorStream(true);
        git.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        git.environment().put("LC_ALL", "C");
        try {
            Process process = git.start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            int code = process.onExit().join().exitValue();
            return (code <= 1 || output.contains("not a git repository")) ? Boolean.valueOf(code == 0) : null;
        } catch (IOException e) {
            return null;
        }
    }
}
