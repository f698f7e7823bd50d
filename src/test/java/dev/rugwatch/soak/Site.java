package dev.rugwatch.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.model.Setting;
import dev.rugwatch.store.DataFolder;
import dev.rugwatch.store.Database;
import dev.rugwatch.store.WorkerRole;
import dev.rugwatch.testing.FaultyRegistry;
import dev.rugwatch.testing.Lab;
import dev.rugwatch.testing.Launcher;
import dev.rugwatch.testing.RunningService;
import dev.rugwatch.testing.Shells;
import dev.rugwatch.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A service with its embedded database on a small disk, a second worker, and an engine that only they use. */
final class Site implements AutoCloseable {
    final FaultyRegistry registry = new FaultyRegistry();
    final Path state;
    RunningService service;
    RunningService worker;

    private final Path data;
    private final Map<String, String> settings;

    Site() throws IOException {
        Lab.scanner();
        state = Shells.stateLike(Lab.SETTINGS.get(Setting.STATE_FOLDER));
        data = Files.createDirectory(state.resolve("data"));
        Shells.run("""
                mount -t tmpfs -o size=400m,mode=700 tmpfs "$2"
                mkdir "$2/archives"; ln -s "$2/archives" "$1/archives"
                """, state, data);
        settings = Map.of(
                "RUGWATCH_STATE_DIR", state.toString(),
                "RUGWATCH_NPM_REGISTRY", registry.url,
                "RUGWATCH_POLL_INTERVAL", "500ms",
                "RUGWATCH_POLLS_PER_MINUTE", "6000",
                "RUGWATCH_RETRY_AFTER", "3s",
                "RUGWATCH_WORKER_DB_PASSWORD", "soak");
    }

    void startService() throws IOException {
        service = new RunningService(new Launcher(settings), data);
    }

    void startWorker() throws IOException {
        Database database = RunningService.soon()
                .ignoreExceptions()
                .until(() -> DataFolder.runningDatabase(data), Optional::isPresent)
                .orElseThrow();
        Map<String, String> own = new HashMap<>(settings);
        own.put("RUGWATCH_ROLES", "worker");
        own.put(Setting.DB_URL.name(), TestDatabase.url(new Database(database.jdbcUrl(), WorkerRole.NAME, "soak")));
        worker = new RunningService(new Launcher(own), data);
    }

    /** Earlier faults may still be wearing off. */
    void awaitDone(String release) {
        RunningService.soon()
                .atMost(Duration.ofMinutes(10))
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(service.get("/v1/lookup?package=" + release)
                                .get("status")
                                .asText())
                        .isEqualTo("done"));
    }

    /** False where the machine's own engine is used, which is not the soak's to kill. */
    boolean hasOwnEngine() {
        return Files.exists(Shells.engineFolder(state));
    }

    void killEngine() {
        kill(Shells.engineFolder(state).resolve("docker.pid"));
    }

    void killDatabase() {
        kill(data.resolve("postgres/postmaster.pid"));
    }

    /** Waits for it to be back from the last time. Its command line shows that the id is still that of ours. */
    private void kill(Path pidFile) {
        RunningService.soon()
                .ignoreExceptions()
                .until(() -> ProcessHandle.of(
                                Long.parseLong(Files.readAllLines(pidFile).getFirst()))
                        .filter(process ->
                                process.info().commandLine().orElse("").contains(state.toString()))
                        .orElseThrow()
                        .destroyForcibly());
    }

    void whileDiskIsFull(Runnable meanwhile) {
        Shells.run("! cat /dev/zero >\"$1/filler\"", data);
        meanwhile.run();
        RunningService.soon().until(() -> service.status("/q/health/ready") == 503);
        Shells.run("rm \"$1/filler\"", data);
    }

    /** What a scan opens and must close again. */
    List<String> leftovers() {
        String found = Shells.run("""
                for process; do
                  cat /proc/$process/task/*/comm 2>/dev/null | grep -E '^(probe|decoy|mcp-|sandbox-|namespace)' || true
                  readlink /proc/$process/fd/* | grep -E 'bpf|btf|^net:|/run/clock|/proc/[0-9]|archives/' || true
                  pipes=$(readlink /proc/$process/fd/* | grep -c ^pipe:)
                  ((pipes <= 12)) || echo "$pipes pipes"
                done
                """, service.process.pid(), worker.process.pid());
        String containers = hasOwnEngine() ? Shells.run("ls \"$1/engine/data/containers\"", state) : "";
        return (found + containers).lines().toList();
    }

    /** Stops both, and returns the processes that they have left. */
    List<String> stop() {
        Stream.of(worker, service).filter(Objects::nonNull).forEach(RunningService::close);
        return ProcessHandle.allProcesses()
                .flatMap(process -> process.info().commandLine().stream())
                .filter(line -> line.contains(state.toString())
                        || line.contains(Shells.engineFolder(state).toString()))
                .toList();
    }

    @Override
    public void close() {
        stop();
        registry.close();
        Shells.removeState(state);
    }
}
