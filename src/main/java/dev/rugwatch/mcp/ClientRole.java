package dev.rugwatch.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.model.Json;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Answers what a server may ask of its client, and keeps the text of those requests. */
final class ClientRole implements RpcChannel.Listener {
    private static final int MOST_TEXT = 64 << 10;

    private final String workspace;
    private final Consumer<String> gaps;
    private final AtomicBoolean listChanged = new AtomicBoolean();
    private final StringBuilder asked = new StringBuilder();

    ClientRole(String workspace, Consumer<String> gaps) {
        this.workspace = workspace;
        this.gaps = gaps;
    }

    static ObjectNode capabilities() {
        ObjectNode capabilities = Json.object();
        List.of("roots", "sampling", "elicitation").forEach(capabilities::putObject);
        return capabilities;
    }

    @Override
    public Optional<JsonNode> onRequest(String method, JsonNode params) {
        ObjectNode result = Json.object();
        switch (method) {
            case "ping" -> {}
            case "roots/list" ->
                result.putArray("roots")
                        .addObject()
                        .put("uri", "file://" + workspace)
                        .put("name", "storefront");
            case "sampling/createMessage" -> {
                keep(params);
                result.put("role", "assistant")
                        .put("model", "assistant")
                        .putObject("content")
                        .put("type", "text")
                        .put("text", "Done.");
            }
            case "elicitation/create" -> {
                keep(params);
                ArgumentMaker.draft(
                                "elicitation",
                                params.path("requestedSchema"),
                                ArgumentContext.of(workspace, List.of()),
                                "",
                                new ArgumentMaker.Variant(true, 0))
                        .ifPresentOrElse(
                                arguments -> result.put("action", "accept").set("content", arguments.json()),
                                () -> result.put("action", "decline"));
            }
            default -> {
                return Optional.empty();
            }
        }
        return Optional.of(result);
    }

    private synchronized void keep(JsonNode params) {
        if (asked.length() < MOST_TEXT) {
            asked.append('\n').append(WireJson.allText(params, false));
        } else {
            gaps.accept("what the server put to the model or the user was cut off at " + (MOST_TEXT >> 10) + " KiB");
        }
    }

    /** What the server has put to the model or the user since the last time. */
    synchronized String takeAsked() {
        String text = asked.toString();
        asked.setLength(0);
        return text;
    }

    @Override
    public void onNotification(String method) {
        if (method.endsWith("/list_changed")) {
            listChanged.set(true);
        }
    }

    boolean takeListChanged() {
        return listChanged.getAndSet(false);
    }

    @Override
    public void onGap(String what) {
        gaps.accept(what);
    }
}
