package dev.rugwatch.scan;

import dev.rugwatch.launch.ToolSets;
import dev.rugwatch.model.LaunchPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Looks for the launches in which a server has more tools than it has by default. */
final class ToolSetLaunches {
    private static final int MOST_ONE_BY_ONE = 4;

    enum Outcome {
        /** It listed new tools, and they were called. */
        MORE,
        SAME,
        /** It only lost tools. */
        FEWER,
        NOT_STARTED
    }

    private ToolSetLaunches() {}

    /** Returns whether switches promise more tools and the server started with none of them. */
    static boolean neverStarts(ToolSets toolSets, LaunchPlan plan, Function<LaunchPlan, Outcome> launch) {
        List<Outcome> outcomes = new ArrayList<>();
        for (LaunchPlan more : toolSets.together(plan)) {
            outcomes.add(launch.apply(more));
            if (outcomes.getLast() == Outcome.MORE || outcomes.getLast() == Outcome.SAME) {
                return false;
            }
        }
        toolSets.oneByOne(plan).stream().limit(MOST_ONE_BY_ONE).map(launch).forEach(outcomes::add);
        return toolSets.promisesMore() && Set.copyOf(outcomes).equals(Set.of(Outcome.NOT_STARTED));
    }
}
