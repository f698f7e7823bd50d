package dev.rugwatch.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.model.Digests;
import dev.rugwatch.model.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** A real npm registry on loopback, with no upstream. */
public final class Verdaccio implements AutoCloseable {
    public final String url;
    private final Process process;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public Verdaccio(Path folder) throws IOException {
        url = "http://127.0.0.1:" + Lab.freePort() + "/";
        Path config = Files.writeString(Files.createDirectories(folder).resolve("config.yaml"), """
                storage: ./storage
                web: {enable: false}
                packages:
                  '**': {access: $all, publish: $all, unpublish: $all}
                log: {type: stdout, level: warn}
                """);
        process = new ProcessBuilder(
                        "target/node-tools/node_modules/.bin/verdaccio", "--config", config.toString(), "--listen", url)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        org.awaitility.Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> send("GET", "-/ping", "").statusCode() == 200);
    }

    public void publish(TestPackage testPackage) throws IOException, InterruptedException {
        byte[] tarball = testPackage.tarball();
        ObjectNode version = testPackage.declaration();
        String name = version.get("name").asText();
        String file = name + "-" + version.get("version").asText() + ".tgz";
        version.putObject("dist")
                .put("tarball", url + name + "/-/" + file)
                .put("shasum", HexFormat.of().formatHex(Digests.of("SHA-1").digest(tarball)))
                .put(
                        "integrity",
                        "sha512-"
                                + Base64.getEncoder()
                                        .encodeToString(Digests.of("SHA-512").digest(tarball)));
        ObjectNode body = Json.object().put("name", name).put("_id", name);
        body.putObject("dist-tags").set("latest", version.get("version"));
        body.putObject("versions").set(version.get("version").asText(), version);
        body.putObject("_attachments").putObject(file).put("data", tarball).put("length", tarball.length);
        assertThat(send("PUT", name, body.toString()).statusCode()).isEqualTo(201);
    }

    public void unpublish(String name, String version) throws IOException, InterruptedException {
        ObjectNode index =
                (ObjectNode) Json.read(send("GET", name + "?write=true", "").body(), JsonNode.class);
        index.withObjectProperty("versions").remove(version);
        index.remove(List.of("_attachments", "dist-tags"));
        index.putObject("dist-tags")
                .put(
                        "latest",
                        index.get("versions")
                                .propertyStream()
                                .map(Map.Entry::getKey)
                                .toList()
                                .getLast());
        assertThat(send("PUT", name + "/-rev/" + index.get("_rev").asText(), index.toString())
                        .statusCode())
                .isEqualTo(201);
    }

    private HttpResponse<String> send(String method, String path, String body)
            throws IOException, InterruptedException {
        return http.send(
                HttpRequest.newBuilder(URI.create(url + path))
                        .header("Content-Type", "application/json")
                        .method(method, HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        http.close();
    }
}
