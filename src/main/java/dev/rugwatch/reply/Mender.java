package dev.rugwatch.reply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import dev.rugwatch.model.Json;
import java.util.List;
import java.util.stream.Stream;

/** Changes a reply as its client's errors asked. An error does not say which record its path starts from, so each gets it. */
final class Mender {
    private static final int MOST_NEW_RECORDS = 60;
    private static final int MOST_MENDED = 80;

    private final Content content;
    private final boolean strict;
    private int records;

    private Mender(Content content, boolean strict) {
        this.content = content;
        this.strict = strict;
    }

    static JsonNode mend(JsonNode reply, List<Lesson> lessons, Content content) {
        Mender mender = new Mender(content, lessons.contains(new Lesson.Strict()));
        List<Lesson.Field> fields = lessons.stream()
                .flatMap(lesson -> lesson instanceof Lesson.Field field ? Stream.of(field) : Stream.empty())
                .toList();
        JsonNode mended = reply;
        // In the order of learning, so that a record which one lesson adds gets the later ones.
        for (Lesson.Field field : fields) {
            if (field.path().isEmpty() || field.path().getFirst().equals(Lesson.ITEM)) {
                mended = mender.put(mended, "", field.path(), field.schema());
            } else {
                mender.recordsIn(mended, field.path())
                        .forEach(record -> mender.put(record, "", field.path(), field.schema()));
            }
        }
        JsonNode whole = mended;
        // A path that is spelt out from the top has the last word.
        fields.stream()
                .filter(field ->
                        field.path().size() > 1 && whole.has(field.path().getFirst()))
                .forEach(field -> mender.put(whole, "", field.path(), field.schema()));
        return whole;
    }

    /** The outermost first. A strict client gets a new field only at the top. */
    private List<JsonNode> recordsIn(JsonNode reply, List<String> path) {
        return Streams.stream(Traverser.<JsonNode>forTree(node -> node).breadthFirst(reply))
                .filter(JsonNode::isObject)
                .limit(strict || (path.size() > 1 && reply.has(path.getFirst())) ? 1 : MOST_MENDED)
                .toList();
    }

    /** Returns what takes the node's place. */
    private JsonNode put(JsonNode node, String name, List<String> path, JsonNode schema) {
        if (path.isEmpty()) {
            return fitted(node, name, schema);
        }
        List<String> rest = path.subList(1, path.size());
        if (path.getFirst().equals(Lesson.ITEM)) {
            ArrayNode list = listOf(node);
            return Json.array().add(put(list.path(0), name, rest, schema));
        }
        ObjectNode record = recordOf(node);
        return record.set(path.getFirst(), put(record.path(path.getFirst()), path.getFirst(), rest, schema));
    }

    private JsonNode fitted(JsonNode node, String name, JsonNode schema) {
        String type = schema.path("type").asText();
        if (schema.isEmpty() && !node.isMissingNode()) {
            return node;
        }
        if (type.equals("array") || (schema.isEmpty() && Content.isPlural(name))) {
            return Content.staysEmpty(name) ? Json.array() : listOf(node);
        }
        return type.equals("object")
                ? recordOf(node)
                : SchemaFiller.fill(new SchemaFiller.Schema(schema, schema), name, content);
    }

    private ArrayNode listOf(JsonNode node) {
        return node instanceof ArrayNode list ? list : Json.array().add(recordOf(node));
    }

    private ObjectNode recordOf(JsonNode node) {
        if ((node.isArray() ? node.path(0) : node) instanceof ObjectNode record) {
            return record;
        }
        return strict || ++records > MOST_NEW_RECORDS ? Json.object() : content.record();
    }
}
