package dev.rugwatch.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.testing.Lab;
import dev.rugwatch.testing.RunningService;
import dev.rugwatch.testing.Shells;
import dev.rugwatch.testing.StalledClients;
import dev.rugwatch.testing.TestDatabase;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One bad package, registry answer or visitor holds up nothing else. */
@Tag("machine")
class StallingTest {
    @TempDir
    static Path folder;

    private static Path disk;
    private static Fleet fleet;
    private static RunningService service;

    @BeforeAll
    static void start() throws IOException {
        Lab.scanner();
        disk = Files.createDirectory(folder.resolve("disk"));
        Shells.run("mount -t tmpfs -o size=40m tmpfs \"$1\"", disk);
        fleet = new Fleet(
                folder,
                _ -> Map.of(
                        "RUGWATCH_STATE_DIR",
                        disk.toString(),
                        "RUGWATCH_REQUESTS_PER_MINUTE",
                        "3000",
                        "RUGWATCH_CLIENT_HEADER",
                        "X-Forwarded-For",
                        "RUGWATCH_JOB_LIMIT",
                        "10m"));
        service = fleet.service;
    }

    @AfterAll
    static void stop() throws IOException {
        try (Fleet _ = fleet) {
            Optional.ofNullable(disk).ifPresent(mounted -> Shells.run("umount --lazy \"$1\"", mounted));
        }
    }

    @Test
    @Tag("long")
    void anIndexThatDripsHoldsUpNoOtherWatchAndIsReported() {
        fleet.watch("dripping");
        fleet.watch("healthy");
        AtomicInteger drips = fleet.registry.server.drip("/dripping");
        RunningService.soon().until(() -> drips.get() > 0);

        fleet.registry.list("healthy", "1.0.0", "1.0.1");
        service.awaitLookup("healthy@1.0.1", "done");

        assertThat(drips).as("its poll is neither over nor begun again").hasValue(1);
        RunningService.soon().until(() -> service.metric("rugwatch_watches_failing") == 1);
        assertThat(service.asAdmin("GET", "/v1/watches", "").body()).contains("its reply took longer than 30 seconds");
        assertThat(service.get("/v1/lookup?package=dripping@1.0.0")
                        .at("/freshness/failing")
                        .asInt())
                .isOne();
        service.asAdmin("DELETE", "/v1/watches?package=dripping", "");
    }

    @Test
    void clientsThatSendHalfABodyHoldNoThreadAndAreSentAway() throws IOException {
        int logged = Lab.read(Path.of("target/service-test.log")).length();
        try (StalledClients clients = new StalledClients(service, 300)) {
            assertThat(List.of(
                            service.status("/q/health/ready"),
                            service.asAdmin("GET", "/v1/watches", "").statusCode(),
                            service.send("POST", "/v1/lookup", "{'packages': ['a']}", "none")
                                    .statusCode()))
                    .containsOnly(200);
            assertThat(clients.allStillWaiting()).isTrue();
            assertThat(clients.answers()).allMatch(answer -> answer.startsWith("HTTP/1.1 408"));
        }
        assertThat(service.metric("rugwatch_requests_refused_total{reason=\"slow\"}"))
                .isEqualTo(300);
        assertThat(Lab.read(Path.of("target/service-test.log")).substring(logged))
                .doesNotContain("HTTP Request to /v1/lookup failed");
        assertThat(service.send("POST", "/v1/lookup", " ".repeat(200_000), "none")
                        .body())
                .contains("413", "body: it is larger than 128 KiB");
    }

    @ParameterizedTest
    @EnumSource(HttpClient.Version.class)
    void aBodyIsReadWhateverItsProtocolAndType(HttpClient.Version version) throws IOException, InterruptedException {
        try (HttpClient client = HttpClient.newBuilder().version(version).build()) {
            for (String body : List.of("{\"packages\": []}" + " ".repeat(20_000), "", "{\"packages\": [\"a\"]}")) {
                HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(service.url + "/v1/lookup?package=a"))
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .timeout(Duration.ofSeconds(30));
                assertThat(client.send(request.build(), HttpResponse.BodyHandlers.discarding()))
                        .extracting(HttpResponse::statusCode, HttpResponse::version)
                        .containsExactly(200, version);
                assertThat(client.send(
                                        request.POST(HttpRequest.BodyPublishers.ofString(body))
                                                .build(),
                                        HttpResponse.BodyHandlers.discarding())
                                .statusCode())
                        .isEqualTo(body.isEmpty() ? 400 : 200);
            }
        }
    }

    @Test
    void aClientPastItsShareIsToldWhenToComeBackAndOthersAreServed() {
        String heavy = "{'packages': []}" + " ".repeat(120_000);
        List<HttpResponse<String>> answers = Stream.generate(() ->
                        service.send("POST", "/v1/lookup", heavy, "none", "X-Forwarded-For", "198.51.100.1, 192.0.2.1"))
                .limit(10)
                .toList();

        assertThat(answers).map(HttpResponse::statusCode).startsWith(200).contains(429);
        assertThat(answers)
                .filteredOn(answer -> answer.statusCode() == 429)
                .allMatch(answer -> answer.headers().firstValue("Retry-After").isPresent());
        assertThat(service.send("POST", "/v1/lookup", heavy, "none", "X-Forwarded-For", "192.0.2.1, 192.0.2.2")
                        .statusCode())
                .isEqualTo(200);
    }

    @Test
    @Tag("long")
    void aNewReleasePassesSlowBackfillWhichCanBeCancelledAndHasALimit() throws SQLException {
        fleet.watch("urgent");
        for (String name : List.of("slow-a", "slow-b", "slow-c")) {
            fleet.registry.list(name, "1.0.0+slow", "1.0.1");
            service.asAdmin("POST", "/v1/watches", "{'package': '" + name + "'}");
        }
        RunningService.soon().until(() -> Collections.frequency(service.scans("slow-"), "running backfill") == 2);
        service.send("POST", "/v1/lookup", "{'packages': ['slow-c@1.0.0+slow', 'slow-c@1.0.1']}", "none");

        fleet.registry.list("urgent", "1.0.0", "1.0.1");
        service.awaitLookup("urgent@1.0.1", "done");

        assertThat(service.scans("slow-c"))
                .as("a lookup moves nothing without a budget")
                .containsExactly("queued backfill", "queued backfill");
        assertThat(service.asAdmin("DELETE", "/v1/watches?package=slow-a", "").statusCode())
                .isEqualTo(204);
        assertThat(service.asAdmin("DELETE", "/v1/scans?package=slow-b@1.0.0%2Bslow", "")
                        .body())
                .contains("cancelled");
        assertThat(service.get("/v1/lookup?package=slow-a@1.0.1").get("reason").asText())
                .isEqualTo("its scan was cancelled");
        service.awaitLookup("slow-b@1.0.1", "done");
        RunningService.soon().until(() -> service.scans("slow-c").contains("running backfill"));

        TestDatabase.execute(
                fleet.database.owner, "update scan_job set started_at = started_at - interval '11 minutes'");
        service.awaitLookup("slow-c@1.0.1", "done");

        assertThat(service.scans("slow-")).containsExactly("failed backfill");
        assertThat(service.asAdmin("GET", "/v1/scans", "").body()).contains("it took longer than RUGWATCH_JOB_LIMIT");
        RunningService.soon()
                .until(() ->
                        Lab.read(Path.of("target/service-test.log")).contains("npm:slow-c@1.0.0+slow was interrupted"));
    }

    @Test
    @Tag("long")
    void thousandsOfVersionsBetweenTwoPollsAreAllQueued() {
        fleet.watch("flood");

        fleet.registry.list(
                "flood",
                Stream.concat(
                                Stream.of("1.0.0", "1.0.1+slow"),
                                IntStream.rangeClosed(2, 3_000).mapToObj(patch -> "1.0." + patch))
                        .toList());

        assertThat(service.awaitLookup("flood@1.0.3000", "queued")
                        .at("/freshness/queued")
                        .asInt())
                .isEqualTo(3_000);
        service.asAdmin("DELETE", "/v1/watches?package=flood", "");
        assertThat(service.scans("flood")).isEmpty();
    }

    @Test
    void aFullDiskIsSaidInReadinessAndInTheLog() {
        Shells.run("! cat /dev/zero >\"$1/filler\"", disk);
        RunningService.soon().until(() -> service.status("/q/health/ready") == 503);

        assertThat(service.metric("rugwatch_disk_free_bytes")).isLessThan(1 << 20);
        assertThat(Lab.read(Path.of("target/service-test.log")))
                .contains("Not ready: the disk that holds " + disk + " is full");
        Shells.run("rm \"$1/filler\"", disk);
        RunningService.soon()
                .until(() ->
                        service.status("/q/health/ready") == 200 && service.metric("rugwatch_watches_failing") == 0);
    }
}
