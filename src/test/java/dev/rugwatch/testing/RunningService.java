package dev.rugwatch.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.model.Json;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** `./rugwatch serve` in a process of its own. */
public final class RunningService implements AutoCloseable {
    public final Process process;
    private final Path data;
    private final int port = Lab.freePort();
    public final String url = "http://127.0.0.1:" + port;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public RunningService(Launcher launcher, Path data, String... more) throws IOException {
        this.data = data;
        ProcessBuilder command = launcher.command(Stream.concat(
                        Stream.of("serve", "--port", String.valueOf(port), "--data", data.toString()), Stream.of(more))
                .toArray(String[]::new));
        // Benchmarks leave this unset, to measure the service as users run it.
        Optional.ofNullable(System.getProperty("serviceOptions"))
                .ifPresent(options -> command.environment().put("JDK_JAVA_OPTIONS", options));
        process = command.redirectError(ProcessBuilder.Redirect.appendTo(new File("target/service-test.log")))
                .start();
        assertThat(process.inputReader().readLine())
                .as("see target/service-test.log")
                .startsWith("Rugwatch is serving " + url);
    }

    public HttpResponse<String> send(String method, String path, String body, String token, String... headers) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url + path))
                .headers(Stream.concat(
                                Stream.of("Authorization", "Bearer " + token, "Content-Type", "application/json"),
                                Stream.of(headers))
                        .toArray(String[]::new))
                .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
                .build();
        return http.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    }

    public HttpResponse<String> asAdmin(String method, String path, String body) {
        return send(method, path, body, Lab.read(data.resolve("admin-token")).strip());
    }

    public void watch(String name) {
        assertThat(asAdmin("POST", "/v1/watches", "{'package': '" + name + "'}").statusCode())
                .isEqualTo(201);
    }

    public void unwatch(String name) {
        assertThat(asAdmin("DELETE", "/v1/watches?package=" + name, "").statusCode())
                .isEqualTo(204);
    }

    /** The state and priority of each unfinished scan whose reference contains this. */
    public List<String> scans(String name) {
        return Json.read(asAdmin("GET", "/v1/scans", "").body(), JsonNode.class)
                .get("scans")
                .valueStream()
                .filter(scan -> scan.get("package").asText().contains(name))
                .map(scan ->
                        scan.get("state").asText() + " " + scan.get("priority").asText())
                .toList();
    }

    public int status(String path) {
        return send("GET", path, "", "none").statusCode();
    }

    public JsonNode get(String path) {
        HttpResponse<String> response = send("GET", path, "", "none");
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return Json.read(response.body(), JsonNode.class);
    }

    public String tagOf(String path) {
        return send("GET", path, "", "none").headers().firstValue("ETag").orElseThrow();
    }

    public int getIfChanged(String path, String tag) {
        return http.sendAsync(
                        HttpRequest.newBuilder(URI.create(url + path))
                                .header("If-None-Match", tag)
                                .build(),
                        HttpResponse.BodyHandlers.discarding())
                .join()
                .statusCode();
    }

    public double metric(String name) {
        return send("GET", "/q/metrics", "", "none")
                .body()
                .lines()
                .filter(line -> line.startsWith(name + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(name.length())))
                .sum();
    }

    public static ConditionFactory soon() {
        return Awaitility.await().atMost(Duration.ofMinutes(3)).pollInterval(Duration.ofMillis(400));
    }

    public JsonNode awaitLookup(String reference, String status) {
        return soon().until(
                        () -> get("/v1/lookup?package=" + URLEncoder.encode(reference, UTF_8)),
                        lookup -> lookup.get("status").asText().equals(status));
    }

    /** A package's items, oldest first. */
    public List<String> story(String name) {
        return get("/v1/feed.json?after=0&package=" + name)
                .get("items")
                .valueStream()
                .map(item -> item.get("_rugwatch"))
                .map(item -> (item.get("kind").asText() + " "
                                + item.get("package").asText() + " "
                                + item.get("verdict").asText()
                                + (item.hasNonNull("from")
                                        ? " from " + item.get("from").asText()
                                        : ""))
                        .replaceAll("\\S+@", ""))
                .toList();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
        http.close();
    }
}
