package dev.rugwatch.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.model.Json;
import dev.rugwatch.model.LaunchPlan;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.testing.FuzzInput;
import java.util.List;

/** Sections: a README, a `server.json`, and what each failed launch wrote. */
public final class LaunchFuzzer {
    private LaunchFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        FuzzInput input = new FuzzInput(data);
        String readme = input.text();
        Documentation documentation = new Documentation(
                PackageRef.parse(readme.contains("uvx") ? "pypi:name@1.0.0" : "npm:name@1.0.0"),
                readme,
                Json.tryParse(input.text()).stream().toList(),
                List.of("mcp", "all"),
                () -> readme);
        LaunchSearch search = new LaunchSearch(documentation, LaunchOptions.NONE);
        Plans plans = new Plans(documentation);
        plans.examples().forEach(LaunchFuzzer::check);
        LaunchPlan plan = check(plans.first());
        while (input.hasMore()) {
            String output = input.text();
            LaunchSearch.Failure failure = new LaunchSearch.Failure(output, output.contains("listening"), false);
            search.afterCalls(plan, List.of(output)).ifPresent(LaunchFuzzer::check);
            plan = check(search.after(plan, failure, List.of("other")).orElse(plan));
        }
    }

    /** A plan is stored, and no text of a package's may set a variable that belongs to the sandbox. */
    private static LaunchPlan check(LaunchPlan plan) {
        assertThat(plan.environment().keySet()).allMatch(Plans::settable);
        assertThat(Json.read(new String(Json.canonical(plan).getBytes(UTF_8), UTF_8), LaunchPlan.class))
                .isEqualTo(plan);
        return plan;
    }
}
