package dev.rugwatch.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.diff.Differ;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Level;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Setting;
import dev.rugwatch.store.Assessment;
import dev.rugwatch.store.Database;
import dev.rugwatch.testing.Lab;
import dev.rugwatch.testing.Launcher;
import dev.rugwatch.testing.RunningService;
import dev.rugwatch.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The lookup and the feed under load, from a database filled with copies of one release. */
record Serving(Path folder, Report report) {
    private static final int PACKAGES = 10_000;
    private static final String LOOKUP = "/v1/lookup?package=p1@1.0.1";
    private static final String FEED = "/v1/feed.json";

    /** Each request asks for something else, so that the database answers it. */
    private static final Map<String, String> SPREAD = Map.of(
            "lookup", "'/v1/lookup?package=p' .. math.random(%2$d) .. '@1.0.' .. math.random(%1$d)",
            "feed", "'/v1/feed.json?after=' .. math.random(%1$d * %2$d - 200)");

    void measure() throws IOException, SQLException {
        try (TestDatabase database = new TestDatabase(folder.resolve("database")).migrated();
                RunningService service = new RunningService(
                        new Launcher(Map.of(
                                "RUGWATCH_ROLES",
                                "api",
                                Setting.REQUESTS_PER_MINUTE.name(),
                                "0",
                                Setting.DB_URL.name(),
                                TestDatabase.url(database.owner))),
                        folder.resolve("data"))) {
            fill(database.owner, 1, 10);
            // Until the compiler has settled, the first figure would flatter the second.
            tails(service, 10, 35);
            new Nginx(folder, report).compare(service, List.of(LOOKUP, FEED));
            tails(service, 10, 5);
            Map<String, Double> small = tails(service, 10, 10);
            fill(database.owner, 11, 100);
            assertThat(TestDatabase.value(database.owner, "select count(*) from assessment"))
                    .isEqualTo("1000000");
            tails(service, 100, 5);
            tails(service, 100, 10).forEach((route, large) -> {
                report.detail("%s p99: %.1f ms with 100,000 releases, %.1f ms with 1,000,000"
                        .formatted(route, small.get(route), large));
                report.atMost(route + " p99 with ten times the releases", large / small.get(route), 1.5);
            });
        }
    }

    /** Every package gets these patch versions. They share one manifest, which neither route reads. */
    private static void fill(Database database, int first, int last) throws SQLException {
        Manifest manifest = Json.read(Lab.read(Path.of("feed/examples/manifest.json")), Manifest.class);
        Diff diff = Differ.compare(manifest, manifest)
                .withFindings(Json.read(Lab.read(Path.of("feed/examples/diff.json")), Diff.class).findings().stream()
                        .filter(finding -> finding.level() == Level.CHANGED)
                        .toList());
        Assessment assessment = new Assessment(
                new Assessment.Scans(diff, null, manifest.id(), manifest.id(), null, Instant.now(), true, List.of()),
                diff,
                true,
                null,
                false,
                Assessment.Told.NOTHING);
        String copy = "replace($json$%s$json$, '" + manifest.subject() + "', name || '@' || version)";
        TestDatabase.execute(database, """
                set session_replication_role = replica;
                set synchronous_commit = off;
                insert into package select 'npm:p' || n, '1.0.1' from generate_series(1, %1$d) n on conflict do nothing;
                insert into watch (name, explicit, polled_at) select name, true, now() from package on conflict do nothing;
                insert into manifest values ('shared', '', '', '', true, 0, now(), '') on conflict do nothing;
                create temporary table added as select name, '1.0.' || patch as version from generate_series(%2$d, %3$d) patch, package order by patch;
                insert into scan_job (package, version, drift, integrity, as_released, priority, state) select name, version, false, '', false, 1, 'done' from added;
                insert into assessment (name, version, manifest_id, verdict, held, withdrawn, document) select name, version, 'shared', 'changed', false, false, %4$s from added;
                insert into feed_item (kind, name, version, manifest_id, verdict, reach, withdrawn, published_at, diff) select 'release', name, version, 'shared', 'changed', 'changed', false, now(), %5$s from added;
                """.formatted(
                        PACKAGES,
                        first,
                        last,
                        copy.formatted(Json.canonical(assessment)),
                        copy.formatted(Json.canonical(diff))));
        TestDatabase.execute(database, "vacuum analyze");
        TestDatabase.execute(database, "checkpoint");
    }

    private Map<String, Double> tails(RunningService service, int patches, int seconds) throws IOException {
        assertThat(service.get("/v1/lookup?package=p" + PACKAGES + "@1.0." + patches)
                        .get("status")
                        .asText())
                .isEqualTo("done");
        Map<String, Double> tails = new TreeMap<>();
        for (Map.Entry<String, String> route : SPREAD.entrySet()) {
            Wrk run = Wrk.spread(folder, service, route.getValue().formatted(patches, PACKAGES), seconds);
            tails.put(route.getKey(), run.figure("p99"));
            if (seconds == 10) {
                report.detail("%s, every request different, %,d releases: %,.0f requests a second"
                        .formatted(route.getKey(), patches * PACKAGES, run.figure("Requests/sec")));
            }
        }
        return tails;
    }
}
