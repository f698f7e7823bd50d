package dev.rugwatch.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.model.Json;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** JSON-RPC over a transport: matches replies to requests, and answers the server's own. */
final class RpcChannel implements Transport.Receiver, AutoCloseable {

    private static final int LONGEST_ID = 1_000;

    /** What a server sends unasked. */
    interface Listener {
        /** The result for a request, or empty for a method that is not supported. */
        Optional<JsonNode> onRequest(String method, JsonNode params);

        void onNotification(String method);

        void onGap(String what);
    }

    private final Transport transport;
    private final Listener listener;
    private final Map<Long, CompletableFuture<JsonNode>> pending = new ConcurrentHashMap<>();

    private final AtomicLong ids = new AtomicLong();
    private volatile boolean ended;

    private RpcChannel(Transport transport, Listener listener) {
        this.transport = transport;
        this.listener = listener;
    }

    static RpcChannel open(Transport transport, Listener listener) {
        RpcChannel channel = new RpcChannel(transport, listener);
        transport.open(channel);
        return channel;
    }

    /** @param reply the whole response, or a missing node if the transport ended first */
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
        transport.send(Json.object().put("jsonrpc", "2.0").setAll(message));
    }

    @Override
    public void onGap(String what) {
        listener.onGap(what);
    }

    @Override
    public void onEnd() {
        ended = true;
        abandonPending();
    }

    @Override
    public void onMessage(JsonNode message) {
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
            if (message.hasNonNull("id")) {
                listener.onGap("a request from the server was dropped for the length of its id");
            }
            listener.onNotification(method);
        }
    }

    private void abandonPending() {
        pending.values().forEach(reply -> reply.complete(MissingNode.getInstance()));
    }

    @Override
    public void close() {
        transport.close();
    }
}
