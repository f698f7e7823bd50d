package dev.rugwatch.sandbox;

import dev.rugwatch.model.Digests;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A Docker engine of Rugwatch's own, which leaves the host's network alone. Commands that run at the
 * same time share it, and the last one to finish stops it.
 */
final class PrivateEngine implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Path folder;
    private final Path runFolder;
    private final MachineLock inUse;

    PrivateEngine(Settings settings, Consumer<String> progress) throws IOException {
        folder = Files.createDirectories(settings.get(Setting.STATE_FOLDER).resolve("engine"));
        // Socket paths are limited to about a hundred bytes.
        runFolder = Files.createDirectories(
                Path.of("/run/rugwatch", Digests.sha256(folder.toString()).substring(0, 8)));
        inUse = MachineLock.exclusive(folder.resolve("start.lock")).releasingAfter(() -> {
            if (!Engine.listening(socket())) {
                progress.accept("Starting a private Docker engine");
                start();
            }
            return MachineLock.shared(folder.resolve("users.lock"));
        });
    }

    Path socket() {
        return runFolder.resolve("docker.sock");
    }

    private void start() throws IOException {
        stop();
        Path log = folder.resolve("dockerd.log");
        // Its own session keeps Ctrl-C from ending it before the sandboxes are removed.
        Process daemon = new ProcessBuilder(
                        "setsid",
                        "--wait",
                        "dockerd",
                        "--host=unix://" + socket(),
                        "--group=root",
                        "--config-file=" + Files.writeString(folder.resolve("daemon.json"), "{}"),
                        "--data-root=" + folder.resolve("data"),
                        "--exec-root=" + runFolder.resolve("exec"),
                        "--pidfile=" + pidFile(),
                        "--bridge=none",
                        "--iptables=false",
                        "--ip6tables=false",
                        "--ip-forward=false",
                        "--ip-masq=false")
                .directory(folder.toFile())
                .redirectInput(new File("/dev/null"))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!Engine.listening(socket())) {
            if (!daemon.isAlive() || System.nanoTime() > deadline) {
                daemon.destroy();
                throw new IOException(Files.readString(log).strip().lines().reduce("no answer", (_, last) -> last));
            }
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
    }

    private Path pidFile() {
        return runFolder.resolve("docker.pid");
    }

    private void stop() throws IOException {
        if (!Files.exists(pidFile())) {
            return;
        }
        String pid = Files.readString(pidFile()).strip();
        Optional<ProcessHandle> daemon =
                pid.matches("\\d{1,9}") ? ProcessHandle.of(Long.parseLong(pid)) : Optional.empty();
        // After a crash the number may belong to another process.
        if (daemon.isPresent() && isOurs(daemon.get())) {
            daemon.get().destroy();
            long deadline = System.nanoTime() + PATIENCE.toNanos();
            while (isOurs(daemon.get()) && System.nanoTime() < deadline) {
                LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
            }
            daemon.get().destroyForcibly();
        }
        Files.deleteIfExists(pidFile());
    }

    /** An engine that is killed as it starts a container forgets that container's shim, which would run for ever. */
    private void removeOrphanedShims() {
        ProcessHandle.allProcesses()
                .filter(process -> process.info().command().orElse("").contains("/containerd-shim")
                        && process.info().commandLine().orElse("").contains(" -address " + runFolder + "/"))
                .flatMap(shim -> Stream.concat(shim.descendants(), Stream.of(shim)))
                .forEach(ProcessHandle::destroyForcibly);
    }

    private boolean isOurs(ProcessHandle process) {
        return process.info().commandLine().orElse("").contains("--pidfile=" + pidFile());
    }

    @Override
    public void close() throws IOException {
        MachineLock.exclusive(folder.resolve("start.lock")).releasingAfter(() -> {
            inUse.close();
            Optional<MachineLock> alone = MachineLock.tryExclusive(folder.resolve("users.lock"));
            if (alone.isPresent()) {
                stop();
                removeOrphanedShims();
                alone.get().close();
            }
            return alone;
        });
    }
}
