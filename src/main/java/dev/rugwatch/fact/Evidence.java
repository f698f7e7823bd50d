package dev.rugwatch.fact;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.rugwatch.recording.Call;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What varies between runs and is shown to people but not hashed.
 *
 * @param facts where each fact was seen, by {@link Fact#key}
 * @param revision the protocol revision that was spoken
 * @param tries launches that were tried and given up, each with what came of it
 * @param banner what the server wrote to stdout that was not protocol
 * @param expired whether a retention setting has dropped all that no rule reads
 */
public record Evidence(
        Map<String, List<Sighting>> facts,
        List<CallSummary> calls,
        @Nullable String revision,
        List<String> tries,
        String banner,
        String stderr,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean expired) {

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
            return launch == LaunchKind.FIRST || !launch.ordinary() ? during : Phase.RELAUNCH;
        }
    }

    public record CallSummary(Surface.Kind kind, String name, Call.Outcome outcome, String result) {}

    public List<Sighting> of(Fact fact) {
        return facts.getOrDefault(fact.key(), List.of());
    }
}
