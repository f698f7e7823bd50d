package dev.rugwatch.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Phase;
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

/** Runs a script in a bench's sandbox, as the package would. */
record Shell(Bench bench) {
    static Bench open(Release release) {
        Scanner scanner = Lab.scanner();
        return new Bench(
                Lab.SETTINGS, scanner.engine(), scanner.registries(), release, Recipe.NONE, Probe.DEFAULT_RING_BYTES);
    }

    /** Returns stdout and stderr together. */
    String run(String script) throws IOException {
        bench.timeline.begin(Phase.USE, LaunchKind.FIRST);
        SandboxProcess process = bench.sandbox.spawn(new Command(
                List.of("bash", "-c", "exec 2>&1 </dev/null\n" + script), bench.identity.home(), bench.environment()));
        process.stdin().close();
        process.stderr().close();
        try (InputStream output = process.stdout()) {
            return new String(output.readAllBytes(), UTF_8);
        } finally {
            process.exit().join();
            bench.probe.drain();
        }
    }

    <T extends KernelEvent.Action> List<T> recorded(Class<T> type) {
        return bench.timeline.events().stream()
                .map(KernelEvent::action)
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }
}
