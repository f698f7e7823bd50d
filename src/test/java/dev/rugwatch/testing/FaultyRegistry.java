package dev.rugwatch.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.rugwatch.model.Digests;
import dev.rugwatch.model.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** An npm registry on loopback that takes any archive, and can be made to misbehave. */
public final class FaultyRegistry implements AutoCloseable {
    public enum Fault {
        NONE,
        SLOW,
        TRUNCATED,
        /** Archives do not match their digests. */
        CORRUPT
    }

    public final String url;
    public volatile Fault fault = Fault.NONE;

    private final Map<String, ObjectNode> indexes = new HashMap<>();
    private final Map<String, AtomicInteger> dripping = new ConcurrentHashMap<>();
    private final Map<String, byte[]> files = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    public FaultyRegistry() throws IOException {
        url = "http://127.0.0.1:" + server.getAddress().getPort() + "/";
        server.setExecutor(threads);
        server.createContext("/", this::answer);
        server.start();
    }

    public void publish(TestPackage release) {
        publish(release, release.tarball(), release.tarball());
    }

    /** @param listed the content whose digest the index gives */
    public synchronized void publish(TestPackage release, byte[] served, byte[] listed) {
        ObjectNode document = release.declaration();
        String name = document.get("name").asText();
        String version = document.get("version").asText();
        String file = name + "-" + version + ".tgz";
        document.putObject("dist")
                .put("tarball", url + file)
                .put(
                        "integrity",
                        "sha512-"
                                + Base64.getEncoder()
                                        .encodeToString(Digests.of("SHA-512").digest(listed)));
        ObjectNode index = indexes.computeIfAbsent(name, _ -> Json.object());
        index.withObjectProperty("versions").set(version, document);
        index.withObjectProperty("dist-tags").put("latest", version);
        files.put("/" + file, served);
    }

    /** No poll sees only some of them. */
    public synchronized void publishAll(List<TestPackage> releases) {
        releases.forEach(this::publish);
    }

    /** From now on its index comes a byte at a time, without end. Returns how many such answers have begun. */
    public AtomicInteger drip(String name) {
        return dripping.computeIfAbsent("/" + name, _ -> new AtomicInteger());
    }

    private synchronized Optional<byte[]> content(String path) {
        return Optional.ofNullable(indexes.get(path.substring(1)))
                .map(index -> index.toString().getBytes(UTF_8))
                .or(() -> Optional.ofNullable(files.get(path)).map(byte[]::clone));
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            Fault now = fault;
            String path = exchange.getRequestURI().getPath();
            if (dripping.containsKey(path)) {
                dripping.get(path).incrementAndGet();
                StandIn.drip(exchange);
            }
            byte[] body = content(path).orElse(null);
            if (body == null) {
                exchange.sendResponseHeaders(404, -1);
                return;
            }

            body[body.length / 2] ^= (byte) (now == Fault.CORRUPT && path.endsWith(".tgz") ? 1 : 0);
            // Without a length, nothing but the content shows that it was cut.
            exchange.sendResponseHeaders(200, now == Fault.TRUNCATED && body.length % 2 == 0 ? 0 : body.length);
            exchange.getResponseBody().write(body, 0, body.length / 2);
            exchange.getResponseBody().flush();
            if (now == Fault.SLOW) {
                Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(4));
            }
            if (now != Fault.TRUNCATED) {
                exchange.getResponseBody().write(body, body.length / 2, body.length - body.length / 2);
            }
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
