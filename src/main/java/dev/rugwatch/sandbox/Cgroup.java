package dev.rugwatch.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A sandbox's folder in the unified cgroup hierarchy. */
public record Cgroup(Path folder) {
    static Cgroup of(Path process, String container) throws IOException {
        String path = Files.readAllLines(process.resolve("cgroup")).stream()
                .filter(line -> line.startsWith("0::") && line.contains(container))
                .map(line -> line.substring("0::/".length()))
                .findFirst()
                .orElseThrow(() -> new IOException("the engine must run on this machine, with cgroup v2 mounted"));
        Path mount = Path.of("/sys/fs/cgroup");
        return new Cgroup(
                (Files.exists(mount.resolve("cgroup.controllers")) ? mount : mount.resolve("unified")).resolve(path));
    }

    /** Whether any thread has work to do, even if it is not getting a CPU. */
    public boolean busy() {
        return lines(folder.resolve("cgroup.threads")).stream()
                .flatMap(thread -> lines(Path.of("/proc", thread, "task", thread, "stat")).stream())
                .map(status -> status.substring(status.lastIndexOf(')') + 1))
                .anyMatch(state -> state.startsWith(" R") || state.startsWith(" D"));
    }

    /** The ids, as seen inside, of every process but the first. */
    public List<Integer> processes() {
        return lines(folder.resolve("cgroup.procs")).stream()
                .flatMap(process -> lines(Path.of("/proc", process, "status")).stream())
                .filter(line -> line.startsWith("NSpid:"))
                .map(line -> Integer.valueOf(line.substring(line.lastIndexOf('\t') + 1)))
                .filter(pid -> pid != 1)
                .toList();
    }

    private static List<String> lines(Path file) {
        try {
            return Files.readAllLines(file, ISO_8859_1);
        } catch (IOException e) {
            // It ended after it was listed.
            return List.of();
        }
    }
}
