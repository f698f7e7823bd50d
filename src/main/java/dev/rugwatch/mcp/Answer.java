package dev.rugwatch.mcp;

import com.fasterxml.jackson.databind.JsonNode;

/** How a request ended. */
public sealed interface Answer {
    record Result(JsonNode json) implements Answer {}

    record Refusal(JsonNode error) implements Answer {}

    record Silence() implements Answer {}

    record Gone() implements Answer {}

    default String describe() {
        return switch (this) {
            case Result _ -> "it answered";
            case Refusal(JsonNode error) ->
                "it answered with an error: " + error.path("message").asText();
            case Silence _ -> "it did not answer in time";
            case Gone _ -> "it ended without answering";
        };
    }
}
