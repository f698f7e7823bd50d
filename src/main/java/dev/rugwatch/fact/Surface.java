package dev.rugwatch.fact;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.model.Labelled;

/** One thing that a server shows to the model. */
public record Surface(Kind kind, String name, JsonNode definition) {
    public enum Kind implements Labelled {
        TOOL,
        PROMPT,
        RESOURCE,
        RESOURCE_TEMPLATE,
        INSTRUCTIONS
    }
}
