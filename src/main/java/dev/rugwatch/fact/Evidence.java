package dev.rugwatch.fact;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.rugwatch.model.Labelled;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Samples for people to read. They vary between runs and are capped, so they are not hashed and no rule reads them.
 *
 * @param facts where each fact was seen, by {@link Fact#key}
 * @param revision the protocol revision that was spoken
 * @param tries launches that were tried and given up, each with what came of it
 * @param banner what the server wrote to stdout that was not protocol
 * @param expired whether a retention setting has dropped it
 */
public record Evidence(
        Map<String, List<Sighting>> facts,
        List<CallSummary> calls,
        @Nullable String revision,
        List<String> tries,
        String banner,
        String stderr,

        @JsonInclude(JsonInclude.Include.NON_DEFAULT) @JsonSetter(nulls = Nulls.AS_EMPTY)
        boolean expired) {

    public Evidence(
            Map<String, List<Sighting>> facts,
            List<CallSummary> calls,
            @Nullable String revision,
            List<String> tries,
            String banner,
            String stderr) {
        this(facts, calls, revision, tries, banner, stderr, false);
    }
    /**
     * @param during the phase within its launch
     * @param sample what was seen, such as a command line
     */
    public record Sighting(
            Phase during, LaunchKind launch, @Nullable String tool, String process, String sample, int count) {
        public Phase phase() {
            return launch == LaunchKind.FIRST || launch == LaunchKind.TOOL_SETS || !launch.ordinary()
                    ? during
                    : Phase.RELAUNCH;
        }
    }

    public record CallSummary(Surface.Kind kind, String name, Outcome outcome, String result) {}

    /** How a call ended. */
    public enum Outcome implements Labelled {
        ANSWERED,
        FAILED,
        TIMED_OUT,
        CRASHED
    }

    public Evidence with(Map<String, List<Sighting>> sightings, List<String> tried) {
        return new Evidence(sightings, calls, revision, tried, banner, stderr, expired);
    }

    public List<Sighting> of(Fact fact) {
        return facts.getOrDefault(fact.key(), List.of());
    }
}
