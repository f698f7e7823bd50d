package dev.rugwatch.reply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.knowledge.Routes;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Words;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A success in as many of the usual shapes as one document can have. */
final class UsualReply {
    /** The fields that clients most often look for. */
    private static final String SUCCESS = """
            {"ok":true,"success":true,"status":"ok","login":"example","message":"OK","total":1,"total_count":1,"has_more":false}""";

    private static final Map<String, String> OTHER_NAMES = Map.of("users", "members", "conversations", "channels");

    private UsualReply() {}

    /** @param lists further names under which a list is looked for */
    static ObjectNode to(String method, String path, ObjectNode record, List<String> lists) {
        ObjectNode reply = record.deepCopy();
        Json.read(SUCCESS, ObjectNode.class)
                .properties()
                .forEach(field -> reply.putIfAbsent(field.getKey(), field.getValue()));
        String last = Routes.lastName(path);
        // A collection is looked for under the name that its route has.
        String collection = Routes.names(path).reversed().stream()
                .limit(2)
                .map(name -> name.replaceFirst("\\.(json|list)$", "").replace('-', '_'))
                .filter(name -> name.matches("\\w+") && Content.isPlural(name) && !Content.staysEmpty(name))
                .findFirst()
                .orElse("");
        boolean single = !collection.isEmpty()
                && !Routes.reads(last)
                && (!method.equals("GET") || !path.replaceFirst("/$", "").endsWith(last));
        Stream.concat(
                        Stream.of("data", "items", "results", collection, OTHER_NAMES.getOrDefault(collection, "")),
                        lists.stream())
                .filter(name -> !name.isEmpty() && !reply.has(name))
                .forEach(name -> reply.putArray(name).add(record.deepCopy()));
        if (single || Words.of(last).matches("me|user|account|profile")) {
            reply.set("data", record.deepCopy());
        }
        if (single) {
            reply.putIfAbsent(collection.replaceFirst("ies$", "y").replaceFirst("s$", ""), record.deepCopy());
        }
        return reply;
    }

    /** Puts what a schema asks for over a reply, and keeps the rest. */
    static JsonNode under(JsonNode usual, JsonNode fitted) {
        if (usual instanceof ObjectNode record && fitted.isObject()) {
            fitted.properties().stream()
                    .filter(field -> field.getValue().isContainerNode()
                            || !record.path(field.getKey()).isContainerNode())
                    .forEach(
                            field -> record.set(field.getKey(), field.getValue().deepCopy()));
            return record;
        }
        return fitted;
    }

    /** For a client that asks for pages until one is empty. */
    static JsonNode withEmptyLists(JsonNode node) {
        if (node instanceof ObjectNode record) {
            record.properties().forEach(field -> field.setValue(withEmptyLists(field.getValue())));
        }
        return node.isArray() ? Json.array() : node;
    }
}
