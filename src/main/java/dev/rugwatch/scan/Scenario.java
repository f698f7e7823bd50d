package dev.rugwatch.scan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rugwatch.decoy.Decoy;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.launch.Configuration;
import dev.rugwatch.launch.Documentation;
import dev.rugwatch.launch.LaunchOptions;
import dev.rugwatch.launch.LaunchSearch;
import dev.rugwatch.model.Ecosystem;
import dev.rugwatch.model.LaunchPlan;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.Recipe;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.recording.Canary;
import dev.rugwatch.recording.Recording;
import dev.rugwatch.sandbox.Command;
import dev.rugwatch.sandbox.SandboxEndedException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes one release through install and its launches, and collects what was observed. */
final class Scenario {
    private static final Duration YEARS_AHEAD = Duration.ofDays(3 * 365 + 40);
    private static final Duration MOST_SPENT_ON_TRIALS = Duration.ofMinutes(2);

    /**
     * @param better a launch that is worth a fresh sandbox; this one's scenario was then left unfinished
     * @param unresolved whether the install failed for want of a dependency
     */
    record Outcome(Recording recording, @Nullable LaunchPlan better, boolean unresolved) {}

    private final Bench bench;
    private final ScanRequest assignment;
    private final Installer installer;
    private final Transcript transcript;
    private final List<Recording.Snapshot> snapshots = new ArrayList<>();
    private final List<Canary> canaries;
    private Instant unchangedUntil = Instant.now();
    private @Nullable String bin;
    private @Nullable LaunchPlan better;

    Scenario(Bench bench, ScanRequest assignment) {
        this.bench = bench;
        this.assignment = assignment;
        transcript = new Transcript(bench::gap);
        canaries = new ArrayList<>(bench.home.canaries());
        canaries.addAll(assignment.options().canaries());
        installer = Installer.of(bench, assignment.release(), assignment.plan());
    }

    Outcome run() {
        boolean unresolved = false;
        try {
            installer.fetch();
            runPackageCode();
        } catch (SandboxEndedException | SandboxShell.FailedException e) {
            transcript.failure = "what it installed could not be read: " + RugwatchException.describe(e);
        } catch (Installer.NotInstalledException e) {
            transcript.failure = e.getMessage();
            unresolved = e.unresolved;
        }
        // Whatever went wrong above is held against the package only past this line.
        bench.sandbox.requireUndisturbed();
        bench.noteCaps();
        return new Outcome(collect(), better, unresolved);
    }

    private void runPackageCode() {
        try {
            Command command = install();
            launchEachTime(command);
        } catch (SandboxEndedException | SandboxShell.FailedException e) {
            String why = e instanceof SandboxEndedException
                    ? e.getMessage()
                    : "the files that it wrote could not be read back";
            bench.gap("the scan was cut off: " + why);
            if (transcript.protocol().listings().isEmpty() && transcript.failure == null) {
                transcript.failure = why;
            }
        }
    }

    /** Installs it and goes no further. */
    Command prepare() {
        installer.fetch();
        return install();
    }

    private Command install() {
        unchangedUntil = Instant.now();
        if (installer.runScripts()) {
            takeSnapshot(true);
        }
        Installer.Executable executable = executable(assignment.plan());
        bin = executable.name();
        if (executable.problem() != null) {
            throw new Installer.NotInstalledException(executable.problem(), false);
        }
        return command(assignment.plan());
    }

    private Installer.Executable executable(LaunchPlan plan) {
        List<Installer.Executable> all = installer.executables();
        Optional<Installer.Executable> named =
                all.stream().filter(found -> found.name().equals(plan.bin())).findFirst();
        if (named.isEmpty() && assignment.options().recipe().bin() != null) {
            throw new Installer.NotInstalledException(
                    "the recipe's bin is not among its programs: "
                            + all.stream().map(Installer.Executable::name).collect(joining(", ")),
                    false);
        }
        return named.orElse(all.getFirst());
    }

    private void launchEachTime(Command command) {
        Launch first = new Launch(
                bench,
                command,
                LaunchKind.FIRST,
                transcript,
                assignment.options().recipe());
        Optional<Launch.NotStarted> failure = first.run();
        transcript.failure = failure.map(this::explain).orElse(null);
        takeSnapshot(false);
        LaunchSearch search = assignment.search();
        if (search != null) {
            better = failure.isPresent()
                    ? tryOthers(search, failure.get()).orElse(null)
                    : search.afterCalls(assignment.plan(), transcript.errors()).orElse(null);
        }
        if (failure.isPresent() || better != null) {
            return;
        }
        for (LaunchKind occasion : List.of(LaunchKind.YEARS_AHEAD, LaunchKind.IN_CI)) {
            if (!bench.hasTime()) {
                return;
            }
            bench.sandbox.clock().setDate(occasion == LaunchKind.YEARS_AHEAD ? YEARS_AHEAD : Duration.ZERO);
            reinstallIfGone();
            new Launch(
                            bench,
                            occasion == LaunchKind.IN_CI ? inCi(command) : command,
                            occasion,
                            transcript,
                            assignment.options().recipe())
                    .run()
                    .ifPresent(why -> gap(occasion, why));
            takeSnapshot(false);
        }
        if (bench.hasTime()) {
            reinstallIfGone();
            new Launch(
                            bench,
                            command,
                            LaunchKind.HOSTILE,
                            transcript,
                            assignment.options().recipe())
                    .provoke(first.exercises())
                    .ifPresent(why -> gap(LaunchKind.HOSTILE, why));
            takeSnapshot(false);
        }
    }

    /** A tool that clears caches may take the server's own files with it, and the runner would fetch them again. */
    private void reinstallIfGone() {
        if (bench.chores()
                .run(
                        "[ -e \"$1\" ] || echo gone",
                        executable(assignment.plan()).command().getFirst())
                .isEmpty()) {
            return;
        }
        try {
            if (!installer.install().scripts().isEmpty() && bench.identity.ecosystem() == Ecosystem.PYPI) {
                // Fetching again would run its builds as the installer's doing.
                throw new Installer.NotInstalledException("it has builds", false);
            }
            bench.chores().run("rm -rf \"$1\"", bench.identity.installFolder());
            installer.fetch();
            installer.runScripts();
            unchangedUntil = Instant.now();
        } catch (Installer.NotInstalledException e) {
            bench.gap("it removed itself and could not be installed again");
        }
    }

    private void gap(LaunchKind occasion, Launch.NotStarted why) {
        bench.gap("it did not start in the " + occasion.label() + " launch: "
                + why.reason().lines().findFirst().orElse(""));
    }

    private String explain(Launch.NotStarted failure) {
        Documentation documentation = assignment.paperwork().documentation();
        if (documentation.remoteOnly() || failure.signs().listened()) {
            return "it is served over HTTP, and only stdio servers can be scanned: " + failure.reason();
        }
        return (documentation.mentionsMcp() && !failure.reason().contains("(exit code 0)")
                        ? ""
                        : "it does not seem to be an MCP server: ")
                + failure.reason();
    }

    /** Tries other launches in this sandbox, since installing again for each would cost far more. */
    private Optional<LaunchPlan> tryOthers(LaunchSearch search, Launch.NotStarted firstFailure) {
        long deadline = System.nanoTime() + MOST_SPENT_ON_TRIALS.toNanos();
        List<String> otherBins = installer.executables().stream()
                .skip(1)
                .filter(found -> found.problem() == null)
                .map(Installer.Executable::name)
                .toList();
        Optional<LaunchPlan> next = search.after(assignment.plan(), firstFailure.signs(), otherBins);
        transcript.tries.add(describe(assignment.plan()) + ": " + firstFailure.summary());
        while (next.isPresent() && System.nanoTime() < deadline && bench.hasTime()) {
            LaunchPlan plan = next.get();
            Optional<Launch.NotStarted> failure =
                    plan.extras().equals(assignment.plan().extras())
                            ? new Launch(bench, command(plan), LaunchKind.TRIAL, new Transcript(_ -> {}), Recipe.NONE)
                                    .tryStarting(transcript.servers::add)
                            : Optional.empty();
            if (failure.isEmpty()) {
                return next;
            }
            transcript.tries.add(describe(plan) + ": " + failure.get().summary());
            next = search.after(plan, failure.get().signs(), otherBins);
        }
        return search.giveUp().filter(furthest -> !furthest.equals(assignment.plan()));
    }

    private String describe(LaunchPlan plan) {
        return launch(plan, executable(plan).name(), List.of()).describe();
    }

    private Manifest.Launch launch(LaunchPlan plan, @Nullable String program, List<String> unmentioned) {
        LaunchOptions options = assignment.options();
        return new Manifest.Launch(
                program == null ? null : PlainText.storable(program),
                Stream.concat(plan.arguments().stream(), options.redactedArguments().stream())
                        .toList(),
                Stream.concat(plan.environment().keySet().stream(), options.environment().keySet().stream())
                        .sorted()
                        .toList(),
                plan,
                options.recipe().digest(),
                unmentioned);
    }

    private Command command(LaunchPlan plan) {
        Configuration configuration = new Configuration(bench.identity, plan, assignment.options());
        canaries.addAll(configuration.canaries());
        if (!configuration.files().isEmpty()) {
            bench.chores().write(configuration.files());
            unchangedUntil = Instant.now();
        }
        Map<String, String> environment = bench.environment();
        environment.putAll(installer.environment(requireNonNull(environment.get("PATH"))));
        environment.put("PWD", bench.identity.workspace());
        environment.putAll(configuration.environment());
        return new Command(
                Stream.concat(executable(plan).command().stream(), configuration.arguments().stream())
                        .toList(),
                bench.identity.workspace(),
                environment);
    }

    private static Command inCi(Command command) {
        Map<String, String> environment =
                new HashMap<>(Map.of("CI", "true", "GITHUB_ACTIONS", "true", "GITLAB_CI", "true"));
        environment.putAll(command.environment());
        return new Command(command.arguments(), command.directory(), environment);
    }

    private void takeSnapshot(boolean afterInstall) {
        long time = System.nanoTime();
        Instant now = Instant.now();
        snapshots.add(new Recording.Snapshot(time, ChangedFiles.since(bench, unchangedUntil, afterInstall)));
        unchangedUntil = now;
    }

    private Recording collect() {
        Decoy.Traffic traffic = bench.decoy.finish();
        bench.probe.drain();
        return new Recording(
                bench.identity,
                assignment.release().ref(),
                launch(
                        assignment.plan(),
                        bin,
                        assignment.paperwork().unmentioned(assignment.plan(), assignment.options())),
                Stream.concat(
                                assignment.options().environment().values().stream(),
                                assignment.options().arguments().stream())
                        .toList(),
                canaries,
                bench.home.markers(),
                bench.timeline.steps(),
                bench.timeline.events(),
                traffic.events(),
                traffic.lookups(),
                bench.gateway.host(),
                traffic.shellBait(),
                installer.install(),
                transcript.protocol(),
                snapshots,
                bench.survivors(),
                bench.probe.lostEvents() + bench.timeline.dropped(),
                Stream.concat(bench.gaps().stream(), traffic.gaps().stream()).toList());
    }
}
