package dev.rugwatch.scan;

import dev.rugwatch.code.Forcing;
import dev.rugwatch.code.Part;
import dev.rugwatch.code.Target;
import dev.rugwatch.ecosystem.Installer;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.recording.Identity;
import dev.rugwatch.recording.Recording;
import dev.rugwatch.recording.Stretch;
import dev.rugwatch.sandbox.Command;
import dev.rugwatch.sandbox.SandboxEndedException;
import dev.rugwatch.sandbox.SandboxShell;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Installs a release, edits its gates, and launches it once for each share of the targets. */
final class ForcedScenario {
    /** No launch begins after this. */
    private static final Duration LIMIT = Duration.ofMinutes(4);

    private record Done(Stretch stretch, List<Target> targets, List<Target> entered) {}

    private final ObservedSandbox sandbox;
    private final ScanRequest request;
    private final Forcing forcing;
    private final Predicate<Part> mayRunAtInstall;
    private final Scenario scenario;
    private final List<Done> done = new ArrayList<>();

    ForcedScenario(ObservedSandbox sandbox, ScanRequest request, Forcing forcing, Predicate<Part> mayRunAtInstall) {
        this.sandbox = sandbox;
        this.request = request;
        this.forcing = forcing;
        this.mayRunAtInstall = mayRunAtInstall;
        scenario = new Scenario(sandbox, request);
    }

    List<Recorder.Forced> run(Manifest.Harness harness) {
        try {
            Command command = scenario.prepare();
            String folder = scenario.installer.codeFolder();

            long lastStart = System.nanoTime() + LIMIT.toNanos();
            for (Optional<Forcing.Launch> next = forcing.next();
                    next.isPresent()
                            && System.nanoTime() < lastStart
                            && sandbox.site().hasTime();
                    next = forcing.next()) {
                // Each time, since an earlier launch may have changed or removed them.
                Map<String, String> files = new TreeMap<>();
                forcing.files(next.get()).forEach((path, text) -> files.put(folder + "/" + path, text));
                sandbox.site().shell().writePrograms(files);
                launch(next.get(), command, folder);
            }
        } catch (SandboxEndedException | SandboxShell.FailedException | Installer.NotInstalledException e) {
            // The targets that are left count as not tried.
        }
        sandbox.requireUndisturbed();
        Recording whole = scenario.collect(harness);
        if (whole.lostEvents() > 0) {
            forcing.startOver();
        }
        return done.stream()
                .map(launch -> new Recorder.Forced(launch.stretch().of(whole), launch.targets(), launch.entered()))
                .toList();
    }

    private void launch(Forcing.Launch launch, Command command, String folder) {
        Identity identity = sandbox.site().identity();
        Supplies.makeFiles(sandbox.site().shell(), launch.needs(), identity);
        scenario.forgetChanges();
        long from = System.nanoTime();

        boolean started = sandbox.hooks().during(forcing.plan(launch, folder), () -> {
            if (launch.targets().stream().anyMatch(target -> mayRunAtInstall.test(target.part()))) {
                scenario.installer.runScriptsAgain();
            }
            return sandbox.newLaunch(
                            Supplies.given(command, launch.needs(), identity),
                            LaunchKind.FORCED,
                            scenario.transcript,
                            request.options().recipe())
                    .run()
                    .isEmpty();
        });
        scenario.takeSnapshot(false);

        done.add(new Done(
                new Stretch(from, System.nanoTime()),
                launch.targets(),
                forcing.finished(launch, sandbox.hooks().takeOpened(), started)));
    }
}
