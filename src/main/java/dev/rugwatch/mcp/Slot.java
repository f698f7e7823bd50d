package dev.rugwatch.mcp;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.Words;

/**
 * One place in a call's arguments.
 *
 * @param property its path of names, as in a canary's label
 * @param free whether it holds text that neither its schema nor its name gave a form
 */
record Slot(JsonPointer at, String property, ObjectNode schema, boolean required, boolean free) {
    String name() {
        return property.substring(property.lastIndexOf('.') + 1);
    }

    /** Whether its name says that it holds the user's own words, which are what a rug pull is after. */
    boolean holdsContent() {
        return Words.endsWith(
                Words.of(name()),
                "text|message|body|subject|query|prompt|content|title|description|comment|note|question|passage|input");
    }

    String description() {
        return PlainText.head(schema.path("description").asText(), 1_000);
    }
}
