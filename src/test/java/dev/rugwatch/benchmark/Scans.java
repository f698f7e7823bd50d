package dev.rugwatch.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.Setting;
import dev.rugwatch.scan.ProbeCost;
import dev.rugwatch.testing.Lab;
import dev.rugwatch.testing.Launcher;
import dev.rugwatch.testing.RunningService;
import dev.rugwatch.testing.Shells;
import dev.rugwatch.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Real servers in a real service, whose archive cache starts empty. */
final class Scans implements AutoCloseable {
    private final Path folder;
    private final Report report;
    private final TestDatabase database;
    private final Map<String, String> settings;
    private final RunningService service;
    private final List<PackageRef> releases = new ArrayList<>();
    private final Map<PackageRef, Double> scanSeconds = new HashMap<>();
    private final Map<PackageRef, Double> scanRatios = new HashMap<>();
    private final Map<String, List<Double>> ratios = new HashMap<>();

    Scans(Path folder, Report report) throws IOException {
        this.folder = folder;
        this.report = report;
        Lab.scanner();
        database = new TestDatabase(folder.resolve("database"));
        settings = new HashMap<>(Map.of(
                Setting.DB_URL.name(),
                TestDatabase.url(database.owner),
                "RUGWATCH_WORKER_DB_PASSWORD",
                TestDatabase.WORKER_PASSWORD,
                "RUGWATCH_STATE_DIR",
                folder.resolve("state").toString()));
        Path socket =
                Shells.engineFolder(Lab.SETTINGS.get(Setting.STATE_FOLDER)).resolve("docker.sock");
        if (Files.exists(socket) && Lab.SETTINGS.variable("DOCKER_HOST").isEmpty()) {
            settings.put("DOCKER_HOST", "unix://" + socket);
        }
        service = new RunningService(new Launcher(settings), folder.resolve("data"));
    }

    void measure(List<List<PackageRef>> runs, int rounds) {
        // Every earlier release first, which also makes the worker one that has been running.
        runs.forEach(run -> scan(run.get(run.size() - 2)));
        runs.forEach(run -> measure(run.getLast(), rounds));
        report.detail("strace -f %.2f, with --seccomp-bpf %.2f".formatted(median("STRACE"), median("SECCOMP")));
        report.atMost("start and calls under the probe, to untraced", median("PROBE"), 1.05);
        report.atMost("a next release's scan, to a cold install and start", scanRatios, 1.3);
        report.detail("%.1f s and %.1f processor seconds for a release"
                .formatted(Report.median(scanSeconds.values()), median("processor")));
        report.atMost("check, to npm view", median("check"), 1);
        for (String table : List.of("manifest", "artifact", "assessment", "feed_item")) {
            report.detail("%s: %,.0f bytes stored for each release"
                    .formatted(
                            table,
                            number("select (select sum(pg_column_size(%s)) from %s) / (select count(*) from assessment)"
                                    .formatted(
                                            Map.of("artifact", "content", "feed_item", "diff")
                                                    .getOrDefault(table, "document"),
                                            table))));
        }
    }

    private double median(String figure) {
        return Report.median(ratios.get(figure));
    }

    private double note(String figure, double value) {
        ratios.computeIfAbsent(figure, _ -> new ArrayList<>()).add(value);
        return value;
    }

    /** From the request until the lookup is published. */
    private JsonNode scan(PackageRef release) {
        assertThat(service.asAdmin("POST", "/v1/scans", "{'package': '" + release + "'}")
                        .statusCode())
                .isEqualTo(202);
        JsonNode lookup = RunningService.soon()
                .pollInterval(Duration.ofMillis(50))
                .until(
                        () -> service.get("/v1/lookup?package=" + release),
                        found -> found.get("status").asText().equals("done"));
        assertThat(lookup.at("/coverage/to/started").asBoolean())
                .as(lookup.toString())
                .isTrue();
        return lookup;
    }

    private void measure(PackageRef release, int rounds) {
        releases.add(release);
        double install = new ColdInstall(folder.resolve("install")).seconds(release);
        double processorBefore = Report.processorSeconds();
        double scan = Report.seconds(() -> scan(release));
        double processor = note("processor", Report.processorSeconds() - processorBefore);
        scanSeconds.put(release, scan);
        JsonNode lookup = service.get("/v1/lookup?package=" + release);
        Manifest manifest = Json.read(
                service.get("/v1/manifests/" + lookup.get("manifest").asText()).toString(), Manifest.class);

        List<ProbeCost.Watcher> turns = IntStream.range(0, rounds)
                .mapToObj(round -> List.of(ProbeCost.Watcher.values()).subList(0, round % 4 == 0 ? 4 : 2))
                .flatMap(List::stream)
                .toList();
        ProbeCost.Times times = ProbeCost.measure(
                Lab.scanner()
                        .registries()
                        .release(release)
                        .resolvedAsOf(manifest.origin().resolvedAsOf()),
                manifest.launch().found(),
                turns);
        double untraced = Report.median(times.withCalls().get(ProbeCost.Watcher.NONE));
        times.withCalls().forEach((watcher, each) -> note(watcher.name(), Report.median(each) / untraced));
        scanRatios.put(release, scan / (install + times.firstStart()));
        report.detail("%s, %s: scan %.1f s and %.1f processor s, install %.1f s, start %.2f s: %.2f; probe %.2f"
                .formatted(
                        release,
                        lookup.get("verdict").asText(),
                        scan,
                        processor,
                        install,
                        times.firstStart(),
                        scanRatios.get(release),
                        ratios.get("PROBE").getLast()));
        if (release.name().ecosystem().equals(Npm.ECOSYSTEM)) {
            measureCheck(release);
        }
    }

    private void measureCheck(PackageRef release) {
        String spec = release.name().name() + "@" + release.version();
        List<Double> checks = new ArrayList<>();
        List<Double> views = new ArrayList<>();
        for (int round = 0; round < 5; round++) {
            checks.add(Report.seconds(
                    () -> Shells.run("./rugwatch check \"$1\" --server \"$2\" || (($? == 1))", release, service.url)));
            views.add(Report.seconds(() -> Shells.run("npm view \"$1\"", spec)));
        }
        note("check", Report.median(checks) / Report.median(views));
    }

    void addWorker() throws IOException, SQLException {
        // With the shortest last, neither worker is left idle for long at the end.
        releases.sort(Comparator.<PackageRef, Double>comparing(scanSeconds::get).reversed());
        Map<String, String> own = new HashMap<>(settings);
        own.putAll(Map.of("RUGWATCH_ROLES", "worker", Setting.DB_URL.name(), TestDatabase.url(database.asWorker())));
        double before = scansAnHour(releases.size());
        double together;
        try (RunningService _ = new RunningService(new Launcher(own), folder.resolve("data"))) {
            // Warms the new worker up.
            scansAnHour(3 * releases.size());
            together = scansAnHour(2 * releases.size());
        }
        // On both sides, so that a machine which speeds up or slows down favours neither.
        double alone = (before + scansAnHour(releases.size())) / 2;
        report.detail("%.0f scans an hour with one worker, which is %,.0f a day; %.0f with two"
                .formatted(alone, 24 * alone, together));
        report.atLeast("scans an hour with two workers, to one", together / alone, 1.6);
    }

    /** Scans the same releases again, in turn, keeping three in the queue so that no worker waits. */
    private double scansAnHour(int count) throws SQLException {
        long start = System.nanoTime();
        for (int index = 0; index < count; index++) {
            awaitOpenJobs(2);
            TestDatabase.execute(
                    database.owner,
                    "update scan_job set state = 'queued', attempts = 0, not_before = now() where package || '@' || version = '"
                            + releases.get(index % releases.size()) + "'");
        }
        awaitOpenJobs(0);
        return 3600e9 * count / (System.nanoTime() - start);
    }

    private void awaitOpenJobs(int most) {
        RunningService.soon()
                .pollInterval(Duration.ofMillis(250))
                .until(() -> Json.read(service.asAdmin("GET", "/v1/scans", "").body(), JsonNode.class)
                                .get("scans")
                                .size()
                        <= most);
    }

    private double number(String query) {
        return Double.parseDouble(TestDatabase.value(database.owner, query));
    }

    @Override
    public void close() throws IOException {
        try (database) {
            service.close();
        }
    }
}
