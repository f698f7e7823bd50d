package dev.rugwatch.trace;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.rugwatch.finding.Level;
import dev.rugwatch.model.Labelled;
import dev.rugwatch.recording.Endpoint;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the log. No value of a secret is in it.
 *
 * @param tools the tool calls in flight; null where the protocol is not seen
 * @param level only against a manifest
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Line(
        Instant time,
        Kind event,
        int pid,
        int parent,
        String program,
        @Nullable List<String> tools,
        @com.fasterxml.jackson.annotation.JsonUnwrapped Detail detail,
        @Nullable Level level) {

    public enum Kind implements Labelled {
        EXEC,
        EXIT,
        OPEN,
        /** A file is deleted, renamed, linked or otherwise changed without being opened. */
        CHANGE,
        LOOKUP,
        CONNECT,
        LISTEN,
        PTRACE
    }

    /** @param errno why it failed, if it did */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Detail(
            String text,
            @Nullable String path,
            @Nullable String access,
            @Nullable List<String> command,
            @Nullable String host,
            @Nullable Endpoint endpoint,
            @Nullable Integer errno) {}
}
