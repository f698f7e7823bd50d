package dev.rugwatch.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** A web server on loopback that answers from a table and notes every request. */
public final class StandIn implements AutoCloseable {
    public record Request(String target, com.sun.net.httpserver.Headers headers, String body) {}

    public record Response(int status, Map<String, String> headers, ByteBuffer body) {
        public static Response of(int status, String body) {
            return new Response(status, Map.of(), ByteBuffer.wrap(body.getBytes(UTF_8)));
        }
    }

    public final String url;
    public final List<Request> requests = new CopyOnWriteArrayList<>();
    private final Map<String, Function<Request, Response>> routes = new ConcurrentHashMap<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    public StandIn() throws IOException {
        url = "http://127.0.0.1:" + server.getAddress().getPort();
        server.setExecutor(Thread::startVirtualThread);
        server.createContext("/", exchange -> {
            Request request = new Request(
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            requests.add(request);
            Response response = routes.getOrDefault(exchange.getRequestURI().getRawPath(), _ -> Response.of(404, ""))
                    .apply(request);
            response.headers().forEach(exchange.getResponseHeaders()::set);
            exchange.sendResponseHeaders(
                    response.status(),
                    response.body().limit() == 0 ? -1 : response.body().limit());
            exchange.getResponseBody().write(response.body().array());
            exchange.close();
        });
        server.start();
    }

    public void on(String path, Function<Request, Response> answer) {
        routes.put(path, answer);
    }

    /** Answers a byte at a time, without end. Returns how many such answers have begun. */
    public AtomicInteger drip(String path) {
        AtomicInteger begun = new AtomicInteger();
        server.createContext(path, exchange -> {
            begun.incrementAndGet();
            drip(exchange);
        });
        return begun;
    }

    /** Until the client hangs up. */
    static void drip(HttpExchange exchange) throws IOException {
        exchange.sendResponseHeaders(200, 0);
        while (true) {
            exchange.getResponseBody().write(' ');
            exchange.getResponseBody().flush();
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(500));
        }
    }

    public void serve(String path, byte[] body) {
        on(path, _ -> new Response(200, Map.of(), ByteBuffer.wrap(body)));
    }

    public void serve(String path, String body) {
        serve(path, body.getBytes(UTF_8));
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
