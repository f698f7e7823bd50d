package dev.rugwatch.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.model.Json;
import dev.rugwatch.testing.RunningService;
import dev.rugwatch.testing.StandIn;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Following registries that page, fail, throttle and take releases back. */
@Tag("machine")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class WatchingTest {
    private static Fleet fleet;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        fleet = new Fleet(
                folder,
                registry -> Map.of(
                        "RUGWATCH_MCP_REGISTRY",
                        registry.server.url,
                        "RUGWATCH_LOOKUP_SCANS_PER_HOUR",
                        "1",
                        "RUGWATCH_STALE_AFTER",
                        "4s"));
    }

    @AfterAll
    static void stop() throws IOException {
        fleet.close();
    }

    private static List<String> watched() {
        return Json.read(fleet.service.asAdmin("GET", "/v1/watches", "").body(), JsonNode.class)
                .findValuesAsText("package")
                .stream()
                .filter(name -> name.contains("listed"))
                .toList();
    }

    private static List<StandIn.Request> requestsFor(String start) {
        return fleet.registry.server.requests.stream()
                .filter(request -> request.target().startsWith(start))
                .toList();
    }

    @Test
    void theMcpRegistryIsPagedAndAnUnreadableRowHoldsTheCheckpoint() {
        List<JsonNode> rows = fleet.registry.rows;
        fleet.registry.list("listed-a", "1.0.0+hook");
        JsonNode late = FakeRegistry.row("listed-late", "npm", "stdio", "active", "2026-01-02T00:00:00Z");
        JsonNode broken = late.deepCopy();
        broken.withObject("/server").put("packages", "oops");
        fleet.registry.failing = true;
        rows.addAll(List.of(
                FakeRegistry.row("listed-a", "npm", "stdio", "active", "2026-01-01T00:00:00Z"),
                broken,
                FakeRegistry.row("listed-remote", "npm", "sse", "active", "2026-01-03T00:00:00Z"),
                FakeRegistry.row("listed-image", "oci", "stdio", "active", "2026-01-04T00:00:00Z"),
                FakeRegistry.row("Listed_B", "pypi", "stdio", "deprecated", "2026-01-05T00:00:00Z")));

        RunningService.soon()
                .until(() -> requestsFor("/v0.1/servers?limit=100&version=latest&cursor=2")
                                .size()
                        > 1);
        assertThat(requestsFor("/v0.1/servers").stream()
                        .map(StandIn.Request::target)
                        .dropWhile(target -> !target.contains("cursor")))
                .as("it goes on at the page that failed")
                .allMatch(target -> target.endsWith("cursor=2"));
        fleet.registry.failing = false;
        RunningService.soon()
                .until(() -> watched().equals(List.of("npm:listed-a", "pypi:listed-b"))
                        && !requestsFor("/v0.1/servers?limit=100&updated_since=2026-01-01T23")
                                .isEmpty());
        // Following a whole registry holds alerts unless told otherwise.
        fleet.service.awaitLookup("listed-a", "held");
        assertThat(fleet.service.metric("rugwatch_malformed_entries{source=\"mcp-registry\"}"))
                .isPositive();
        rows.set(1, late);
        rows.set(4, FakeRegistry.row("Listed_B", "pypi", "stdio", "deleted", "2026-01-06T00:00:00Z"));

        RunningService.soon()
                .until(() -> watched().equals(List.of("npm:listed-a", "npm:listed-late"))
                        && !requestsFor("/v0.1/servers?limit=100&updated_since=2026-01-06")
                                .isEmpty());
    }

    @Test
    void backportsPrereleasesAndTakedownsLoseNothing() {
        fleet.watch("lines");
        fleet.registry.list("lines", "1.0.0", "2.0.0-rc.1", "2.0.0");
        fleet.service.awaitLookup("lines@2.0.0", "done");
        fleet.registry.list("lines", "1.0.0", "1.0.1", "2.0.0-rc.1", "2.0.0");
        fleet.service.awaitLookup("lines@1.0.1", "done");
        fleet.registry.list("lines", "1.0.0", "2.0.0-rc.1", "1.0.1");
        RunningService.soon()
                .until(() -> fleet.service
                        .get("/v1/lookup?package=lines@2.0.0")
                        .get("withdrawn")
                        .asBoolean());

        assertThat(fleet.service.story("lines"))
                .containsExactly(
                        "release 1.0.0 baseline",
                        "release 2.0.0-rc.1 unchanged from 1.0.0",
                        "release 2.0.0 unchanged from 1.0.0",
                        "release 1.0.1 unchanged from 1.0.0",
                        "withdrawal 2.0.0 unchanged from 1.0.0");
        assertThat(fleet.service
                        .get("/v1/lookup?package=lines")
                        .get("lastQuietVersion")
                        .asText())
                .isEqualTo("1.0.1");
        assertThat(requestsFor("/lines")).anyMatch(request -> request.headers().containsKey("If-None-Match"));
    }

    @Test
    void aMalformedIndexIsCountedWithdrawsNothingAndMakesTheFeedStale() {
        fleet.watch("garbled");
        fleet.registry.server.serve("/garbled", "{\"versions\": {\"1.0.0\": {\"dist\"");

        RunningService.soon()
                .until(() -> fleet.service
                        .get("/v1/lookup?package=garbled")
                        .at("/freshness/stale")
                        .asBoolean());
        assertThat(fleet.service.get("/v1/feed.json").get("description").asText())
                .contains("STALE");
        assertThat(fleet.service.metric("rugwatch_malformed_entries{source=\"npm\"}"))
                .isPositive();
        fleet.registry.list("garbled", "1.0.0", "1.0.1");

        fleet.service.awaitLookup("garbled@1.0.1", "done");
        assertThat(fleet.service.story("garbled"))
                .containsExactly("release 1.0.0 baseline", "release 1.0.1 unchanged from 1.0.0");
    }

    @Test
    void aReleaseThatDestroysMoreThanWasAcknowledgedIsAnAlertAgain() {
        fleet.watch("wider");
        fleet.registry.list("wider", "1.0.0", "1.0.1+draft");
        fleet.service.awaitLookup("wider@1.0.1+draft", "held");
        String finding = Json.read(
                        fleet.service.asAdmin("GET", "/v1/reviews", "").body(), JsonNode.class)
                .findValuesAsText("id")
                .stream()
                .filter(id -> id.startsWith("file-destruction"))
                .findFirst()
                .orElseThrow();
        fleet.service.asAdmin(
                "POST",
                "/v1/reviews/acknowledgements",
                "{'package': 'wider', 'finding': '%s', 'reason': 'its own draft'}".formatted(finding));

        fleet.registry.list("wider", "1.0.0", "1.0.1+draft", "1.0.2+draft", "1.0.3+draft.notes");

        assertThat(fleet.service
                        .awaitLookup("wider@1.0.3+draft.notes", "held")
                        .get("lastQuietVersion")
                        .asText())
                .isEqualTo("1.0.2+draft");
    }

    @Test
    void aRegistryThatAsksForAPauseGetsIt() {
        fleet.watch("busy");
        List<Long> times = new CopyOnWriteArrayList<>();
        fleet.registry.server.on("/busy", _ -> {
            times.add(System.nanoTime());
            return new StandIn.Response(
                    times.size() == 1 ? 429 : 304, Map.of("Retry-After", "3"), ByteBuffer.allocate(0));
        });

        RunningService.soon().until(() -> times.size() > 1);

        assertThat(Duration.ofNanos(times.get(1) - times.get(0))).isGreaterThan(Duration.ofMillis(2_900));
    }

    /** First, since the lookups of other tests may use up the share. */
    @Test
    @Order(1)
    void publicLookupsQueueOnlyTheirShare() {
        fleet.registry.list("asked-first", "1.0.0");
        fleet.registry.list("asked-second", "1.0.0");

        assertThat(fleet.service
                        .get("/v1/lookup?package=asked-first")
                        .get("package")
                        .asText())
                .isEqualTo("npm:asked-first@1.0.0");
        assertThat(fleet.service
                        .get("/v1/lookup?package=asked-second")
                        .get("status")
                        .asText())
                .isEqualTo("unknown");

        fleet.service.awaitLookup("asked-first@1.0.0", "done");
        assertThat(requestsFor("/asked-second")).isEmpty();
    }

    @Test
    void aLoopbackWebhookIsRefusedByName() {
        assertThat(fleet.service
                        .asAdmin("POST", "/v1/subscriptions", "{'url': 'http://localhost:9/'}")
                        .body())
                .contains("400", "url: localhost is a private or loopback address");
    }
}
