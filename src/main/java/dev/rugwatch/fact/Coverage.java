package dev.rugwatch.fact;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How much of a release was seen.
 *
 * @param calls the distinct tool calls of the first launch, retries included
 * @param callsRejected those that the server refused for their arguments
 * @param unexercised the other tools, each with the reason
 * @param gaps observations that were cut off or could not be made
 * @param unreadable hosts whose traffic could not be read
 * @param sealedDownloads programs that install scripts asked for, which users get and the scan did not
 * @param failure why the server did not start, with the end of its stderr
 * @param listedOnly whether it runs elsewhere, so that only what it lists was seen and none of its behavior
 */
public record Coverage(
        boolean started,
        int tools,
        int toolsCalled,
        int toolsExercised,
        long lostEvents,
        int calls,
        int callsRejected,
        List<String> exercised,
        Map<String, String> unexercised,
        List<String> gaps,
        List<String> unreadable,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<String> sealedDownloads,

        @Nullable String failure,

        @JsonInclude(JsonInclude.Include.NON_DEFAULT) @JsonSetter(nulls = Nulls.AS_EMPTY)
        boolean listedOnly) {

    public Coverage withGap(String gap) {
        return new Coverage(
                started,
                tools,
                toolsCalled,
                toolsExercised,
                lostEvents,
                calls,
                callsRejected,
                exercised,
                unexercised,
                Stream.concat(gaps.stream(), Stream.of(gap)).distinct().toList(),
                unreadable,
                sealedDownloads,
                failure,
                listedOnly);
    }

    /** How much was seen, in a sentence without its full stop. */
    public String describe() {
        if (!started) {
            return listedOnly ? "it could not be listed" : "it did not start";
        }
        return listedOnly
                ? tools + " tools listed and none called; a remote server's behavior is not observed"
                : toolsExercised + " of " + tools + " tools exercised";
    }

    /** Why this scan cannot show that something did not happen; empty if it can. */
    public List<String> doubts() {
        List<String> doubts = new ArrayList<>();
        if (!started) {
            doubts.add((listedOnly ? "could not be listed: " : "did not start: ") + failure);
        }
        if (lostEvents > 0) {
            doubts.add(lostEvents + " kernel events were lost");
        }
        doubts.addAll(gaps);
        unreadable.forEach(
                host -> doubts.add("traffic to " + host + " could not be read: the client refused the certificate"));
        return doubts;
    }
}
