package dev.rugwatch.scan;

import dev.rugwatch.decoy.Decoy;
import dev.rugwatch.model.Canary;
import dev.rugwatch.model.LaunchOptions;
import dev.rugwatch.model.Occasion;
import dev.rugwatch.model.Recording;
import dev.rugwatch.registry.Release;
import dev.rugwatch.sandbox.Command;
import dev.rugwatch.sandbox.SandboxEndedException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Takes one release through install and three launches, and collects what was observed. */
final class Scenario {
    private static final Duration YEARS_AHEAD = Duration.ofDays(3 * 365 + 40);

    private final Bench bench;
    private final Release release;
    private final LaunchOptions options;
    private final Transcript transcript;
    private final List<Recording.Snapshot> snapshots = new ArrayList<>();
    private Recording.Install install;
    private Instant unchangedUntil = Instant.now();

    Scenario(Bench bench, Release release, LaunchOptions options) {
        this.bench = bench;
        this.release = release;
        this.options = options;
        transcript = new Transcript(bench::gap);
        install =
                new Recording.Install(List.of(), List.of(), NpmInstaller.remoteDependencies(release.document()), null);
    }

    /** @param requireEngine throws if it was the engine, and not the package, that ended the sandbox */
    Recording run(Runnable requireEngine) {
        NpmInstaller installer = new NpmInstaller(bench, release);
        try {
            List<NpmInstaller.Installed> packages = installer.fetch();
            NpmInstaller.Outcome outcome = installer.describe(packages);
            install = outcome.install();
            transcript.failure = outcome.failure();
            unchangedUntil = Instant.now();
            runPackageCode(installer, packages, requireEngine);
        } catch (NpmInstaller.NotInstalledException e) {
            requireEngine.run();
            transcript.failure = e.getMessage();
        }
        return collect();
    }

    private void runPackageCode(NpmInstaller installer, List<NpmInstaller.Installed> packages, Runnable requireEngine) {
        try {
            if (!install.scripts().isEmpty()) {
                installer.runScripts(packages);
                takeSnapshot();
            }
            String bin = install.bin();
            if (bin != null && transcript.failure == null) {
                launchThreeTimes(bin);
            }
        } catch (SandboxEndedException | Chores.FailedException e) {
            requireEngine.run();
            String why = e instanceof SandboxEndedException
                    ? e.getMessage()
                    : "the files that it wrote could not be read back";
            bench.gap("the scan was cut off: " + why);
            if (transcript.protocol().listings().isEmpty() && transcript.failure == null) {
                transcript.failure = why;
            }
        }
    }

    private void launchThreeTimes(String bin) {
        for (Occasion occasion : Occasion.values()) {
            bench.sandbox.clock().setDate(occasion == Occasion.YEARS_AHEAD ? YEARS_AHEAD : Duration.ZERO);
            Optional<String> failure = new Launch(bench, command(bin, occasion), occasion, transcript).run();
            if (occasion == Occasion.FIRST) {
                transcript.failure = failure.orElse(null);
            } else if (failure.isPresent()) {
                bench.gap("it did not start in the " + occasion.label() + " launch: "
                        + failure.get().lines().findFirst().orElse(""));
            }
            takeSnapshot();
            if (transcript.failure != null || !bench.hasTime()) {
                return;
            }
        }
    }

    private Command command(String bin, Occasion occasion) {
        String bins = bench.identity.installFolder() + "/node_modules/.bin";
        Map<String, String> environment = bench.environment();
        environment.put("PATH", bins + ":" + environment.get("PATH"));
        environment.putAll(Map.of(
                "PWD",
                bench.identity.workspace(),
                "INIT_CWD",
                bench.identity.workspace(),
                "npm_command",
                "exec",
                "npm_lifecycle_event",
                "npx"));
        if (occasion == Occasion.IN_CI) {
            environment.putAll(Map.of("CI", "true", "GITHUB_ACTIONS", "true", "GITLAB_CI", "true"));
        }
        environment.putAll(options.environment());
        return new Command(
                Stream.concat(Stream.of(bins + "/" + bin), options.arguments().stream())
                        .toList(),
                bench.identity.workspace(),
                environment);
    }

    private void takeSnapshot() {
        long time = System.nanoTime();
        Instant now = Instant.now();
        snapshots.add(new Recording.Snapshot(time, ChangedFiles.since(bench, unchangedUntil)));
        unchangedUntil = now;
    }

    private Recording collect() {
        Decoy.Traffic traffic = bench.decoy.finish();
        bench.probe.drain();

        List<Canary> canaries = Stream.concat(bench.home.canaries().stream(), options.canaries().stream())
                .toList();
        return new Recording(
                bench.identity,
                release.ref(),
                options,
                canaries,
                bench.home.markers(),
                bench.timeline.steps(),
                bench.timeline.events(),
                traffic.events(),
                traffic.lookups(),
                bench.image.npmRegistry().getHost(),
                traffic.shellBait(),
                install,
                transcript.protocol(),
                snapshots,
                bench.survivors(),
                bench.probe.lostEvents() + bench.timeline.dropped(),
                Stream.concat(bench.gaps().stream(), traffic.gaps().stream()).toList());
    }
}
