package dev.rugwatch.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a user's recipe adds to a scan, besides variables and arguments.
 *
 * @param fixesArguments whether it lists the arguments, even if as none
 */
public record Recipe(
        @Nullable String bin,
        List<String> extras,
        boolean fixesArguments,
        List<ScriptedCall> calls,
        List<CannedReply> replies) {
    public static final Recipe NONE = new Recipe(null, List.of(), false, List.of(), List.of());

    public record ScriptedCall(String tool, JsonNode arguments) {}

    /** `host`, `method` and `path` match whole, with `*` for any text. */
    public record CannedReply(String host, String method, String path, int status, String type, String body) {}

    /** Null if it scripts nothing. */
    public @Nullable String digest() {
        return calls.isEmpty() && replies.isEmpty() ? null : Json.digest(List.of(calls, replies));
    }
}
