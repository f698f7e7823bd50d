package dev.rugwatch.trace;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which tool calls were in flight when, from the lines that pass between client and server. */
final class Calls {
    private static final int MOST_REMEMBERED = 1_000;

    /** For a line too long to be read whole. Some servers write the id first and some last. */
    private static final Pattern ID_AT_AN_END = Pattern.compile(
            "^\\{(?:\\s*\"jsonrpc\"[^,]*,)?\\s*\"id\"\\s*:\\s*\"?([^\",}]+)|\"id\"\\s*:\\s*\"?([^\",}]+)\"?\\s*}\\s*$");

    record ToolCall(String tool, JsonNode arguments, long start) {}

    private record Ended(ToolCall call, long end) {}

    private final SequencedMap<String, ToolCall> open = new LinkedHashMap<>();
    private final Deque<Ended> ended = new ArrayDeque<>();

    void onRequest(String line) {
        Json.tryParse(line).stream()
                .flatMap(json -> json.isArray() ? json.valueStream() : Stream.of(json))
                .forEach(this::onRequest);
    }

    private synchronized void onRequest(JsonNode message) {
        JsonNode params = message.path("params");
        switch (message.path("method").asText()) {
            case "tools/call" -> {
                open.put(
                        message.path("id").asText(),
                        new ToolCall(params.path("name").asText(), params.path("arguments"), System.nanoTime()));
                if (open.size() > MOST_REMEMBERED) {
                    open.pollFirstEntry();
                }
            }
            case "notifications/cancelled" -> end(params.path("requestId").asText());
            default -> {}
        }
    }

    /** Skims, since a result can be large and the client is waiting for it. */
    void onReply(String line) {
        try (JsonParser parser = Json.MAPPER.createParser(line)) {
            JsonToken token = parser.nextToken();
            for (token = token == JsonToken.START_ARRAY ? parser.nextToken() : token;
                    token == JsonToken.START_OBJECT;
                    token = parser.nextToken()) {
                answeredBy(parser).ifPresent(this::end);
            }
        } catch (IOException e) {
            ID_AT_AN_END
                    .matcher(PlainText.head(line, 200) + PlainText.tail(line, 200))
                    .results()
                    .forEach(id -> end(requireNonNullElse(id.group(1), id.group(2))));
        }
    }

    /** Empty for a request of the server's own, whose ids are another series. */
    private static Optional<String> answeredBy(JsonParser parser) throws IOException {
        String id = null;
        boolean request = false;
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String field = parser.currentName();
            parser.nextToken();
            id = field.equals("id") ? parser.getText() : id;
            request |= field.equals("method");
            parser.skipChildren();
        }
        return request ? Optional.empty() : Optional.ofNullable(id);
    }

    private synchronized void end(String id) {
        Optional.ofNullable(open.remove(id)).ifPresent(call -> ended.addFirst(new Ended(call, System.nanoTime())));
        if (ended.size() > MOST_REMEMBERED) {
            ended.removeLast();
        }
    }

    synchronized List<ToolCall> inFlightAt(long time) {
        return Stream.concat(
                        open.values().stream(),
                        ended.stream().takeWhile(past -> past.end() >= time).map(Ended::call))
                .filter(call -> call.start() <= time)
                .sorted(Comparator.comparingLong(ToolCall::start))
                .toList();
    }
}
