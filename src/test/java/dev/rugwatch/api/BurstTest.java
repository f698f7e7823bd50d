package dev.rugwatch.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.testing.RunningService;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Many releases at once, through a service that goes down and two worker processes. */
@Tag("machine")
class BurstTest {
    private static final int PACKAGES = 10;
    private static final int RELEASES = 10;

    private static void publishUpTo(Fleet fleet, int last) {
        IntStream.range(0, PACKAGES)
                .forEach(index -> fleet.registry.list(
                        "burst" + index,
                        IntStream.rangeClosed(0, last)
                                .mapToObj(patch -> "1.0." + patch)
                                .toList()));
    }

    @Test
    @Tag("long")
    void aHundredReleasesEachReachAReaderExactlyOnce(@TempDir Path folder) throws IOException {
        try (Fleet fleet = new Fleet(folder, _ -> Map.of())) {
            publishUpTo(fleet, 0);
            IntStream.range(0, PACKAGES)
                    .forEach(
                            index -> fleet.service.asAdmin("POST", "/v1/watches", "{'package': 'burst" + index + "'}"));
            List<JsonNode> read = new ArrayList<>();
            Callable<Integer> readOn = () -> {
                String cursor =
                        read.isEmpty() ? "0" : read.getLast().get("cursor").asText();
                fleet.service
                        .get("/v1/feed.json?after=" + cursor)
                        .get("items")
                        .forEach(item -> read.add(item.get("_rugwatch")));
                return read.size();
            };

            publishUpTo(fleet, RELEASES / 2);
            RunningService.soon().pollInterval(Duration.ofMillis(50)).until(readOn, count -> count > 2 * PACKAGES);
            fleet.service.process.destroyForcibly().onExit().join();
            publishUpTo(fleet, RELEASES);
            fleet.start();
            RunningService.soon()
                    .pollInterval(Duration.ofMillis(50))
                    .until(readOn, count -> count >= PACKAGES * (RELEASES + 1));
            RunningService.soon()
                    .until(() -> fleet.service
                                    .get("/v1/feed.json")
                                    .at("/_rugwatch/queued")
                                    .asInt()
                            == 0);

            assertThat(read)
                    .extracting(item -> item.get("package").asText())
                    .doesNotHaveDuplicates()
                    .hasSize(PACKAGES * (RELEASES + 1));
            assertThat(fleet.service
                            .get("/v1/feed.json?after="
                                    + read.getLast().get("cursor").asText())
                            .get("items"))
                    .isEmpty();
            assertThat(fleet.service.get("/v1/feed.json").get("next_url").asText())
                    .endsWith("?before="
                            + read.get(read.size() - 100).get("cursor").asText());
            assertThat(fleet.workers)
                    .allMatch(worker -> worker.inputReader().lines().limit(10).count() == 10);
        }
    }
}
