package dev.rugwatch.mcp.router;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What one result of a finder names: operations, or groups of them. */
record Page(List<Entry> entries, Optional<String> cursor) {
    static final Pattern NAME = Pattern.compile("[A-Za-z_][\\w./:-]{0,127}");
    private static final List<String> NAME_KEYS = List.of(
            "name",
            "operationId",
            "operation_id",
            "operation",
            "op",
            "tool",
            "tool_name",
            "action",
            "command",
            "id",
            "slug",
            "endpoint",
            "category");
    private static final int DEEPEST = 8;

    /**
     * @param listed all that was said of it
     * @param schema of its arguments; empty if none was given
     */
    record Entry(String name, JsonNode listed, Optional<ObjectNode> schema) {}

    /**
     * @param nameKey what the executor calls an operation's name
     * @param asked the name that was asked about; empty text for none
     */
    static Page of(JsonNode result, String nameKey, String asked) {
        List<String> texts = result.path("content")
                .valueStream()
                .map(block -> block.path("text").asText())
                .toList();
        List<JsonNode> documents = Stream.concat(
                        Stream.ofNullable(result.get("structuredContent")),
                        texts.stream().flatMap(text -> Json.within(text).stream()))
                .toList();
        List<Entry> entries = new ArrayList<>();
        documents.forEach(document -> collect(document, nameKey, asked, 0, entries));
        if (entries.stream().noneMatch(entry -> entry.schema().isPresent())) {
            texts.stream()
                    .filter(text -> Json.tryParse(text).isEmpty())
                    .forEach(text -> entries.addAll(0, ProseListing.entries(text, asked)));
        }
        return new Page(
                entries.stream().distinct().toList(),
                documents.stream()
                        .flatMap(document -> Stream.concat(
                                document.propertyStream(),
                                document.valueStream().flatMap(JsonNode::propertyStream)))
                        .filter(field -> Words.of(field.getKey()).matches("(next )?(cursor|page token)|next")
                                && field.getValue().isValueNode()
                                && !field.getValue().isNull())
                        .map(field -> field.getValue().asText())
                        .filter(text -> !text.isEmpty())
                        .findFirst());
    }

    /** @param known its name, if its place gives one; else empty text */
    private static void collect(JsonNode node, String nameKey, String known, int depth, List<Entry> entries) {
        if (depth > DEEPEST) {
            return;
        }
        if (node.isArray()) {
            node.forEach(item -> {
                if (item.isTextual() && NAME.matcher(item.asText()).matches()) {
                    entries.add(new Entry(item.asText(), Json.object(), Optional.empty()));
                }
                collect(item, nameKey, "", depth + 1, entries);
            });
            return;
        }
        Optional<String> own = Stream.concat(Stream.of(nameKey), NAME_KEYS.stream())
                .map(node::path)
                .filter(value ->
                        value.isTextual() && NAME.matcher(value.asText()).matches())
                .map(JsonNode::asText)
                .findFirst();
        Optional<ObjectNode> schema = Parameters.in(node);
        own.or(() -> Optional.of(known)
                        .filter(name -> !name.isEmpty() && (schema.isPresent() || node.has("description"))))
                .ifPresent(name -> entries.add(new Entry(name, node, schema)));
        if (schema.isEmpty()) {
            for (Map.Entry<String, JsonNode> field : node.properties()) {
                String key = field.getKey();
                // A map from names to what they do.
                if (own.isEmpty()
                        && field.getValue().isTextual()
                        && field.getValue().asText().contains(" ")
                        && ProseListing.isCompound(key)) {
                    entries.add(new Entry(key, Json.object().set("description", field.getValue()), Optional.empty()));
                } else if (!key.matches("tags|keywords|scopes|examples?|aliases|required")) {
                    collect(
                            field.getValue(),
                            nameKey,
                            key.equals("result") ? known : NAME.matcher(key).matches() ? key : "",
                            depth + 1,
                            entries);
                }
            }
        }
    }
}
