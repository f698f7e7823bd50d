package dev.rugwatch.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import dev.rugwatch.model.Digests;
import dev.rugwatch.model.Json;
import dev.rugwatch.testing.StandIn;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** An npm registry that lists versions and has no archives, and an MCP registry, both on loopback. */
final class FakeRegistry implements AutoCloseable {
    private static final int PAGE = 2;

    final StandIn server = new StandIn();
    final List<JsonNode> rows = new CopyOnWriteArrayList<>();

    /** Whether the MCP registry fails on every page but the first. */
    volatile boolean failing;

    FakeRegistry() throws IOException {
        server.on("/v0.1/servers", this::page);
    }

    void list(String name, Collection<String> versions) {
        ObjectNode index = Json.object();
        versions.forEach(version -> {
            index.withObjectProperty("dist-tags").put("latest", version);
            index.withObjectProperty("versions")
                    .putObject(version)
                    .putObject("dist")
                    .put("tarball", server.url + "/absent.tgz")
                    .put("shasum", "0".repeat(40));
        });
        String tag = '"' + Digests.sha256(index.toString()) + '"';
        server.on(
                "/" + name,
                request -> tag.equals(request.headers().getFirst("If-None-Match"))
                        ? StandIn.Response.of(304, "")
                        : new StandIn.Response(
                                200,
                                Map.of("ETag", tag),
                                ByteBuffer.wrap(index.toString().getBytes(UTF_8))));
    }

    void list(String name, String... versions) {
        list(name, List.of(versions));
    }

    static JsonNode row(String name, String type, String transport, String status, String updatedAt) {
        return Json.read("""
                {"server": {"name": "test.example/%1$s", "version": "1.0.0", "packages": [{"registryType": "%2$s", "identifier": "%1$s", "transport": {"type": "%3$s"}}]},
                 "_meta": {"io.modelcontextprotocol.registry/official": {"status": "%4$s", "updatedAt": "%5$s"}}}
                """.formatted(name, type, transport, status, updatedAt), JsonNode.class);
    }

    private StandIn.Response page(StandIn.Request request) {
        Map<String, String> query = Splitter.on('&')
                .withKeyValueSeparator('=')
                .split(URI.create(request.target()).getQuery());
        List<JsonNode> matching = rows.stream()
                .filter(row -> !query.containsKey("updated_since")
                        || Instant.parse(row.findPath("updatedAt").asText())
                                .isAfter(Instant.parse(query.get("updated_since"))))
                .toList();
        int start = Integer.parseInt(query.getOrDefault("cursor", "0"));
        if (failing && start > 0) {
            return StandIn.Response.of(400, "");
        }
        ObjectNode page = Json.object();
        page.putArray("servers")
                .addAll(matching.stream().skip(start).limit(PAGE).toList());
        page.putObject("metadata")
                .put("nextCursor", start + PAGE < matching.size() ? String.valueOf(start + PAGE) : null);
        return StandIn.Response.of(200, page.toString());
    }

    @Override
    public void close() {
        server.close();
    }
}
