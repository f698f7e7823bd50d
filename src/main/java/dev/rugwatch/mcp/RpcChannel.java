package dev.rugwatch.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.model.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;

/** JSON-RPC over a server's stdin and stdout. Neither a silent nor a flooding server can block the caller. */
final class RpcChannel implements AutoCloseable {
    static final int LONGEST_LINE = 16 << 20;
    private static final int LONGEST_BANNER = 8 << 10;
    private static final int LONGEST_ID = 1_000;
    private static final int MOST_QUEUED = 1_000;

    /** What a server sends unasked. */
    interface Listener {
        /** The result for a request, or empty for a method that is not supported. */
        Optional<JsonNode> onRequest(String method, JsonNode params);

        void onNotification(String method);

        void onGap(String what);
    }

    private final Listener listener;
    private final Map<Long, CompletableFuture<JsonNode>> pending = new ConcurrentHashMap<>();
    // Empty asks the writer to close stdin.
    private final BlockingQueue<Optional<JsonNode>> outgoing = new LinkedBlockingQueue<>();
    private final StringBuilder banner = new StringBuilder();
    private final AtomicLong ids = new AtomicLong();
    private volatile boolean ended;

    RpcChannel(InputStream stdout, OutputStream stdin, Listener listener) {
        this.listener = listener;
        Thread.ofPlatform().name("mcp-reader").daemon().start(() -> readLines(stdout));
        Thread.ofPlatform().name("mcp-writer").daemon().start(() -> writeLines(stdin));
    }

    /** @param reply the whole response, or a missing node if stdout ended first */
    record Sent(long id, CompletableFuture<JsonNode> reply) {}

    Sent request(String method, ObjectNode params) {
        Sent sent = new Sent(ids.incrementAndGet(), new CompletableFuture<>());
        pending.put(sent.id(), sent.reply());
        send(Json.object().put("id", sent.id()).put("method", method).set("params", params));
        if (ended) {
            abandonPending();
        }
        return sent;
    }

    void tell(String method, ObjectNode params) {
        send(Json.object().put("method", method).set("params", params));
    }

    private void send(ObjectNode message) {
        if (outgoing.size() >= MOST_QUEUED) {
            listener.onGap("messages to the server were dropped because it had stopped reading");
        } else {
            outgoing.add(Optional.of(Json.object().put("jsonrpc", "2.0").setAll(message)));
        }
    }

    private void writeLines(OutputStream stdin) {
        try (stdin) {
            for (Optional<JsonNode> next = outgoing.take(); next.isPresent(); next = outgoing.take()) {
                stdin.write((next.get() + "\n").getBytes(UTF_8));
                stdin.flush();
            }
        } catch (IOException | InterruptedException e) {
            // The server stopped reading; its requests end by time-out or with its stdout.
        }
    }

    private void readLines(InputStream stdout) {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        byte[] buffer = new byte[64 << 10];
        try (stdout) {
            for (int count = stdout.read(buffer); count >= 0; count = stdout.read(buffer)) {
                int start = 0;
                for (int index = 0; index < count; index++) {
                    if (buffer[index] == '\n') {
                        append(line, buffer, start, index);
                        onLine(line.toByteArray());
                        line.reset();
                        start = index + 1;
                    }
                }
                append(line, buffer, start, count);
            }
            onLine(line.toByteArray());
        } catch (IOException e) {
            // The same as the end of the stream.
        } finally {
            ended = true;
            abandonPending();
        }
    }

    private void append(ByteArrayOutputStream line, byte[] buffer, int from, int to) {
        if (line.size() + to - from > LONGEST_LINE) {
            listener.onGap("a line on stdout was cut off at " + (LONGEST_LINE >> 20) + " MiB");
        } else {
            line.write(buffer, from, to - from);
        }
    }

    private void onLine(byte[] line) {
        String start = new String(line, 0, Math.min(line.length, LONGEST_BANNER), UTF_8)
                .replace("\uFEFF", "")
                .strip();
        JsonNode message = MissingNode.getInstance();
        try {
            message = start.startsWith("{") || start.startsWith("[") ? WireJson.parse(line, listener::onGap) : message;
        } catch (StreamConstraintsException e) {
            listener.onGap("a message could not be read: it is nested too deeply, or has too long a name or number");
        } catch (IOException e) {
            // Not JSON, so it is banner.
        }
        if (message.path(0).has("jsonrpc")) {
            message.forEach(this::onMessage);
        } else if (message.has("jsonrpc") || (message.has("id") && (message.has("result") || message.has("error")))) {
            onMessage(message);
        } else if (!start.isEmpty()) {
            synchronized (banner) {
                banner.append(banner.length() < LONGEST_BANNER ? start + "\n" : "");
            }
        }
    }

    private void onMessage(JsonNode message) {
        String method = message.path("method").asText();
        if (method.isEmpty()) {
            // An error may lack an id; it then answers the latest request.
            Optional<Long> id = message.hasNonNull("id")
                    ? Optional.of(message.get("id").asLong(-1))
                    : pending.keySet().stream()
                            .filter(_ -> message.has("error"))
                            .max(Long::compare);
            id.map(pending::remove).ifPresent(reply -> reply.complete(message));
        } else if (message.hasNonNull("id") && message.get("id").toString().length() <= LONGEST_ID) {
            ObjectNode response = Json.object().set("id", message.get("id"));
            listener.onRequest(method, message.path("params"))
                    .ifPresentOrElse(
                            result -> response.set("result", result),
                            () -> response.putObject("error")
                                    .put("code", -32601)
                                    .put("message", "Method not found"));
            send(response);
        } else {
            listener.onNotification(method);
        }
    }

    private void abandonPending() {
        pending.values().forEach(reply -> reply.complete(MissingNode.getInstance()));
    }

    String banner() {
        synchronized (banner) {
            return banner.toString();
        }
    }

    /** Closes the server's stdin, once all that is queued has been written. */
    @Override
    public void close() {
        outgoing.add(Optional.empty());
    }
}
