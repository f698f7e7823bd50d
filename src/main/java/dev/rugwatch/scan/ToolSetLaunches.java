package dev.rugwatch.scan;

import dev.rugwatch.launch.ToolSets;
import dev.rugwatch.model.LaunchPlan;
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

    static void run(ToolSets toolSets, LaunchPlan plan, Function<LaunchPlan, Outcome> launch) {
        for (LaunchPlan more : toolSets.together(plan)) {
            if (Set.of(Outcome.MORE, Outcome.SAME).contains(launch.apply(more))) {
                return;
            }
        }
        toolSets.oneByOne(plan).stream().limit(MOST_ONE_BY_ONE).forEach(more -> {
            var _ = launch.apply(more);
        });
    }
}
