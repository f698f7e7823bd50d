package dev.rugwatch.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.model.Json;
import dev.rugwatch.testing.Lab;
import dev.rugwatch.testing.Launcher;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** `./rugwatch serve` in a process of its own. */
final class RunningService implements AutoCloseable {
    final Process process;
    private final Path data;
    private final int port = Lab.freePort();
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    RunningService(Launcher launcher, Path data, String... more) throws IOException {
        this.data = data;
        process = launcher.command(Stream.concat(
                                Stream.of("serve", "--port", String.valueOf(port), "--data", data.toString()),
                                Stream.of(more))
                        .toArray(String[]::new))
                .redirectError(ProcessBuilder.Redirect.appendTo(new File("target/service-test.log")))
                .start();
        assertThat(process.inputReader().readLine())
                .as("see target/service-test.log")
                .isEqualTo("Rugwatch is serving http://127.0.0.1:" + port + "/v1/feed.json");
    }

    HttpResponse<String> send(String method, String path, String body, String token) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
                .build();
        return http.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    }

    HttpResponse<String> asAdmin(String method, String path, String body) {
        return send(method, path, body, Lab.read(data.resolve("admin-token")).strip());
    }

    JsonNode get(String path) {
        HttpResponse<String> response = send("GET", path, "", "none");
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return Json.read(response.body(), JsonNode.class);
    }

    JsonNode awaitScan(String reference) {
        return Awaitility.await()
                .atMost(Duration.ofMinutes(4))
                .pollInterval(Duration.ofMillis(500))
                .until(
                        () -> get("/v1/lookup?package=" + reference),
                        lookup -> lookup.get("status").asText().equals("done"));
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
        http.close();
    }
}
