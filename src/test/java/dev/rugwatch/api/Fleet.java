package dev.rugwatch.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.testing.Launcher;
import dev.rugwatch.testing.RunningService;
import dev.rugwatch.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A database, an api and watcher process, and two workers on the restricted role, whose scans are on paper. */
final class Fleet implements AutoCloseable {
    final FakeRegistry registry = new FakeRegistry();
    final TestDatabase database;
    final Launcher launcher;
    final List<Process> workers = new ArrayList<>();
    RunningService service;
    private final Path folder;

    Fleet(Path folder, Function<FakeRegistry, Map<String, String>> settings) throws IOException {
        this.folder = folder;
        database = new TestDatabase(folder.resolve("database"));
        Map<String, String> environment = new HashMap<>(Map.of(
                "RUGWATCH_ROLES",
                "api,watcher",
                "RUGWATCH_DB_URL",
                TestDatabase.url(database.owner),
                "RUGWATCH_WORKER_DB_PASSWORD",
                TestDatabase.WORKER_PASSWORD,
                "RUGWATCH_NPM_REGISTRY",
                registry.server.url,
                "RUGWATCH_PYPI_INDEX",
                registry.server.url + "/simple",
                "RUGWATCH_POLL_INTERVAL",
                "1s",
                "RUGWATCH_POLLS_PER_MINUTE",
                "6000"));
        environment.putAll(settings.apply(registry));
        launcher = new Launcher(environment);
        start();
        workers.addAll(List.of(FakeWorker.start(database.asWorker()), FakeWorker.start(database.asWorker())));
    }

    void start() throws IOException {
        start(Map.of());
    }

    void start(Map<String, String> more) throws IOException {
        Map<String, String> environment = new HashMap<>(launcher.environment());
        environment.putAll(more);
        service = new RunningService(new Launcher(environment), folder.resolve("data"));
    }

    /** Watches a package at 1.0.0, and waits for its first item. */
    void watch(String name) {
        registry.list(name, "1.0.0");
        assertThat(service.asAdmin("POST", "/v1/watches", "{'package': '" + name + "'}")
                        .statusCode())
                .isEqualTo(201);
        service.awaitLookup(name + "@1.0.0", "done");
    }

    @Override
    public void close() throws IOException {
        try (database;
                registry) {
            workers.forEach(worker -> worker.destroyForcibly().onExit().join());
            service.close();
        }
    }
}
