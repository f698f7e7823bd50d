package dev.rugwatch.reply;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.model.Json;
import java.util.List;

/** What a client's error said about the reply that it wanted. */
sealed interface Lesson {
    /** In a path, an item of a list. */
    String ITEM = "[]";

    /**
     * @param path from the reply or from any record in it; empty for the reply itself
     * @param schema empty if only the field's name is known
     */
    record Field(List<String> path, JsonNode schema) implements Lesson {
        static Field of(List<String> path, String type) {
            return new Field(path, Json.object().put("type", type));
        }
    }

    /** It refuses fields that it does not know. */
    record Strict() implements Lesson {}

    /** It reads XML. */
    record Xml() implements Lesson {}
}
