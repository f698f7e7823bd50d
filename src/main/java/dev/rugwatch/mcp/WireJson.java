package dev.rugwatch.mcp;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Reads JSON from a server into a tree that is safe to walk, hash and store. */
public final class WireJson {
    private static final int DEEPEST_READ = 10_000;
    private static final int DEEPEST_KEPT = 100;
    private static final ObjectMapper READER = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(DEEPEST_READ)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build());

    private WireJson() {}

    static JsonNode parse(byte[] line) throws IOException {
        return tame(READER.readTree(line), 0);
    }

    private static JsonNode tame(JsonNode node, int depth) {
        if (node.isContainerNode() && depth >= DEEPEST_KEPT) {
            // The structure goes, but the text that the model would read stays.
            return TextNode.valueOf(PlainText.storable(allText(node, true)));
        }
        if (node.isObject()) {
            ObjectNode copy = Json.object();
            node.properties()
                    .forEach(field -> copy.set(PlainText.storable(field.getKey()), tame(field.getValue(), depth + 1)));
            return copy;
        }
        if (node.isArray()) {
            ArrayNode copy = Json.array();
            node.forEach(item -> copy.add(tame(item, depth + 1)));
            return copy;
        }
        boolean beyondDoubles = node.isNumber() && !Double.isFinite(node.doubleValue());
        return node.isTextual() || beyondDoubles ? TextNode.valueOf(PlainText.storable(node.asText())) : node;
    }

    /** Every string in a tree, a line each. */
    static String allText(JsonNode root, boolean withNames) {
        StringBuilder text = new StringBuilder();
        Deque<JsonNode> pending = new ArrayDeque<>(List.of(root));
        while (!pending.isEmpty()) {
            JsonNode node = pending.removeFirst();
            if (node.isTextual()) {
                text.append(node.asText()).append('\n');
            }
            node.properties().stream()
                    .filter(_ -> withNames)
                    .forEach(field -> text.append(field.getKey()).append('\n'));
            node.forEach(pending::addLast);
        }
        return text.toString().strip();
    }
}
