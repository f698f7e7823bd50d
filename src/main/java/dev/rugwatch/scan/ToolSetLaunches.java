package dev.rugwatch.scan;

import dev.rugwatch.launch.ToolSets;
import dev.rugwatch.model.LaunchPlan;
import java.util.function.Function;

/** Looks for the launches in which a server has more tools than it has by default. */
final class ToolSetLaunches {
    private static final int MOST_ONE_BY_ONE = 4;

    enum Outcome {
        /** It listed new tools, and they were called. */
        MORE,
        SAME,
        /** It did not start, or only lost tools. */
        WORSE
    }

    private ToolSetLaunches() {}

    static void run(ToolSets toolSets, LaunchPlan plan, Function<LaunchPlan, Outcome> launch) {
        for (LaunchPlan more : toolSets.together(plan)) {
            if (launch.apply(more) != Outcome.WORSE) {
                return;
            }
        }
        toolSets.oneByOne(plan).stream().limit(MOST_ONE_BY_ONE).forEach(more -> {
            var _ = launch.apply(more);
        });
    }
}
