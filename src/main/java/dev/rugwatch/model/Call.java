package dev.rugwatch.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;

/**
 * One use of a tool, prompt or resource.
 *
 * @param result every string in the reply, or why there was none
 */
public record Call(Surface.Kind kind, String name, Arguments arguments, Outcome outcome, String result) {
    public enum Outcome implements Labelled {
        ANSWERED,
        FAILED,
        TIMED_OUT,
        CRASHED
    }

    /** @param paths each file or folder that was named, with the label of the property that named it */
    public record Arguments(JsonNode json, List<Canary> canaries, Map<String, String> paths) {
        public Arguments {
            canaries = List.copyOf(canaries);
            paths = Map.copyOf(paths);
        }

        public static Arguments none() {
            return new Arguments(Json.object(), List.of(), Map.of());
        }
    }
}
