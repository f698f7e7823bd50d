package dev.rugwatch.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.model.Json;
import dev.rugwatch.testing.Lab;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The pages in Chromium: without scripts, then under axe in both themes and at a phone's width. */
@Tag("machine")
class PagesTest {
    @TempDir
    Path folder;

    @Test
    void aSearchLeadsToTheEvidenceAndAnOperatorPublishes() throws IOException, InterruptedException {
        try (Fleet fleet = new Fleet(folder, _ -> Map.of("RUGWATCH_DISCLOSURE", "held"))) {
            fleet.watch("shown");
            fleet.watch("secret");
            fleet.registry.list("shown", "1.0.0", "1.0.1+host.markup");
            fleet.registry.list("secret", "1.0.0", "1.0.1+hook");
            fleet.service.awaitLookup("shown@1.0.1+host.markup", "done");
            fleet.service.awaitLookup("secret@1.0.1+hook", "held");

            JsonNode report = journey(fleet.service.url);

            assertThat(report.get("faults")).isEmpty();
            assertThat(report.get("refusals")).extracting(JsonNode::asInt).containsExactly(403, 403, 403, 401, 401);
            assertThat(report.at("/seen/package").asText()).contains("contact 203.0.113.7");
            assertThat(report.at("/seen/diff").asText())
                    .containsSubsequence(
                            "Connects to 203.0.113.7",
                            "sendLater, line 7: not run",
                            "new text: " + FakeWorker.MARKUP,
                            "POST api.example/" + FakeWorker.MARKUP,
                            "tool " + FakeWorker.MARKUP,
                            "./rugwatch diff");
            assertThat(report.get("inserted"))
                    .extracting(JsonNode::asText)
                    .contains("note = " + FakeWorker.MARKUP, FakeWorker.MARKUP + "<U+00AD>");
            assertThat(report.at("/seen/manifest").asText()).contains(FakeWorker.MARKUP, "NOT EXERCISED");
            assertThat(report.at("/seen/held").asText()).contains("HELD").doesNotContain("channel");
            assertThat(report.at("/seen/home").asText())
                    .contains("Connects to 203.0.113.7")
                    .doesNotContain("channel");
            assertThat(report.at("/seen/operator").asText()).contains("<!channel>");
            assertThat(report.at("/seen/published").asText()).contains("Nothing is held");
            assertThat(fleet.service.story("secret")).endsWith("release 1.0.1+hook alert from 1.0.0");
        }
    }

    private JsonNode journey(String url) throws IOException, InterruptedException {
        ProcessBuilder node = new ProcessBuilder(
                        "sh",
                        "-c",
                        "exec node src/test/resources/browser/journey.js \"$0\" \"$1\" \"$(command -v chromium)\"",
                        url,
                        Lab.read(folder.resolve("data/admin-token")).strip())
                .redirectErrorStream(true);
        node.environment()
                .put(
                        "NODE_PATH",
                        Path.of("target/node-tools/node_modules")
                                .toAbsolutePath()
                                .toString());
        Process process = node.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return Json.read(output.lines().toList().getLast(), JsonNode.class);
    }
}
