package dev.rugwatch.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rugwatch.compare.Scanner;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Phase;
import dev.rugwatch.model.LaunchPlan;
import dev.rugwatch.model.Recipe;
import dev.rugwatch.probe.Probe;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.registry.Release;
import dev.rugwatch.sandbox.Command;
import dev.rugwatch.sandbox.SandboxProcess;
import dev.rugwatch.testing.Lab;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Runs a script in a sandbox, as the package would. */
record Shell(ObservedSandbox observed) {
    static ObservedSandbox open(Release release) {
        return open(release, LaunchPlan.BARE);
    }

    static ObservedSandbox open(Release release, LaunchPlan plan) {
        Scanner scanner = Lab.scanner();
        return new Recorder(Lab.SETTINGS, scanner.engine(), scanner.registries())
                .open(release, plan, Recipe.NONE, Probe.DEFAULT_RING_BYTES);
    }

    /** Returns stdout and stderr together. */
    String run(String script) throws IOException {
        observed.parts().timeline().begin(Phase.USE, LaunchKind.FIRST);
        SandboxProcess process = observed.parts()
                .sandbox()
                .spawn(new Command(
                        List.of("bash", "-c", "exec 2>&1 </dev/null\n" + script),
                        observed.site().identity().home(),
                        observed.site().environment()));
        process.stdin().close();
        process.stderr().close();
        try (InputStream output = process.stdout()) {
            return new String(output.readAllBytes(), UTF_8);
        } finally {
            process.exit().join();
            observed.parts().probe().drain();
        }
    }

    <T extends KernelEvent.Action> List<T> recorded(Class<T> type) {
        return observed.parts().timeline().events().stream()
                .map(KernelEvent::action)
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }
}
