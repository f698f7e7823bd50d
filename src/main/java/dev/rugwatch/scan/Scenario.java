package dev.rugwatch.scan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rugwatch.code.Forcing;
import dev.rugwatch.decoy.Decoy;
import dev.rugwatch.ecosystem.InstallSite;
import dev.rugwatch.ecosystem.Installer;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Source;
import dev.rugwatch.launch.Configuration;
import dev.rugwatch.launch.Documentation;
import dev.rugwatch.launch.LaunchOptions;
import dev.rugwatch.launch.LaunchSearch;
import dev.rugwatch.launch.ToolSets;
import dev.rugwatch.model.LaunchPlan;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.Recipe;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.recording.Canary;
import dev.rugwatch.recording.Recording;
import dev.rugwatch.registry.Release;
import dev.rugwatch.sandbox.Command;
import dev.rugwatch.sandbox.SandboxEndedException;
import dev.rugwatch.sandbox.SandboxShell;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes one release through install and its launches, and collects what was observed. */
final class Scenario {
    private static final Duration YEARS_AHEAD = Duration.ofDays(3 * 365 + 40);
    private static final Duration MOST_SPENT_ON_TRIALS = Duration.ofMinutes(2);

    private final ObservedSandbox sandbox;
    private final InstallSite site;
    private final ScanRequest request;
    final Installer installer;
    final Transcript transcript;
    private final List<Recording.Snapshot> snapshots = new ArrayList<>();
    private final List<Canary> canaries;
    private Instant unchangedUntil = Instant.now();
    private boolean measures;
    private String codeFolder = "";
    private @Nullable String bin;
    private @Nullable LaunchPlan better;

    Scenario(ObservedSandbox sandbox, ScanRequest request) {
        this.sandbox = sandbox;
        site = sandbox.site();
        this.request = request;
        transcript = new Transcript(site::gap);
        canaries = new ArrayList<>(sandbox.home().canaries());
        canaries.addAll(request.options().canaries());
        installer = sandbox.newInstaller();
    }

    Recorder.Outcome run(Manifest.Harness harness, boolean measure) {
        measures = measure;
        boolean unresolved = false;
        try {
            installer.fetch();
            runPackageCode();
        } catch (SandboxEndedException | SandboxShell.FailedException e) {
            transcript.failure = "what it installed could not be read: " + RugwatchException.describe(e);
        } catch (Installer.NotInstalledException e) {
            transcript.failure = e.getMessage();
            unresolved = e.unresolved();
        }
        // Whatever went wrong above is held against the package only past this line.
        sandbox.requireUndisturbed();
        return new Recorder.Outcome(
                collect(harness), better, unresolved, sandbox.hooks().ran(codeFolder));
    }

    private void runPackageCode() {
        try {
            Command command = install();
            launchEachTime(command);
        } catch (SandboxEndedException | SandboxShell.FailedException e) {
            String why = e instanceof SandboxEndedException
                    ? e.getMessage()
                    : "the files that it wrote could not be read back";
            site.gap("the scan was cut off: " + why);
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
        if (measured(installer::runScripts)) {
            takeSnapshot(true);
        }
        codeFolder = installer.codeFolder();
        Installer.Executable executable = executable(request.plan());
        bin = executable.name();
        if (executable.problem() != null) {
            throw new Installer.NotInstalledException(executable.problem(), false);
        }
        return command(request.plan());
    }

    private <T> T measured(Supplier<T> action) {
        return measures ? sandbox.hooks().during(Forcing.Plan.MEASURE, action) : action.get();
    }

    private Installer.Executable executable(LaunchPlan plan) {
        List<Installer.Executable> all = installer.executables();
        Optional<Installer.Executable> named =
                all.stream().filter(found -> found.name().equals(plan.bin())).findFirst();
        if (named.isEmpty() && request.options().recipe().bin() != null) {
            throw new Installer.NotInstalledException(
                    "the recipe's bin is not among its programs: "
                            + all.stream().map(Installer.Executable::name).collect(joining(", ")),
                    false);
        }
        return named.orElse(all.getFirst());
    }

    private void launchEachTime(Command command) {
        Launch first = sandbox.newLaunch(
                command, LaunchKind.FIRST, transcript, request.options().recipe());
        Optional<Launch.NotStarted> failure = first.run();
        transcript.failure = failure.map(this::explain).orElse(null);
        takeSnapshot(false);
        LaunchSearch search = request.search();
        if (search != null) {
            better = failure.isPresent()
                    ? tryOthers(search, failure.get()).orElse(null)
                    : search.afterCalls(request.plan(), transcript.errors()).orElse(null);
        }
        if (failure.isPresent() || better != null) {
            return;
        }
        for (LaunchKind launchKind : List.of(LaunchKind.YEARS_AHEAD, LaunchKind.IN_CI)) {
            if (!site.hasTime()) {
                return;
            }
            sandbox.setDate(launchKind == LaunchKind.YEARS_AHEAD ? YEARS_AHEAD : Duration.ZERO);
            reinstallIfGone();
            Launch launch = sandbox.newLaunch(
                    launchKind == LaunchKind.IN_CI ? inCi(command) : command,
                    launchKind,
                    transcript,
                    request.options().recipe());
            // One launch is measured, and not the first, which has nothing of Rugwatch's in its processes.
            (launchKind == LaunchKind.YEARS_AHEAD ? measured(launch::run) : launch.run())
                    .ifPresent(why -> gap(launchKind, why));
            takeSnapshot(false);
        }
        ToolSetLaunches.run(new ToolSets(request.docs().documentation()), request.plan(), this::launchWithMoreTools);
        if (site.hasTime()) {
            reinstallIfGone();
            sandbox.newLaunch(
                            command,
                            LaunchKind.HOSTILE,
                            transcript,
                            request.options().recipe())
                    .runHostile(first.exercises())
                    .ifPresent(why -> gap(LaunchKind.HOSTILE, why));
            takeSnapshot(false);
        }
    }

    private ToolSetLaunches.Outcome launchWithMoreTools(LaunchPlan plan) {
        if (!site.hasTime()) {
            return ToolSetLaunches.Outcome.SAME;
        }
        reinstallIfGone();
        Launch launch = sandbox.newLaunch(command(plan), LaunchKind.TOOL_SETS, transcript, Recipe.NONE);
        ToolSetLaunches.Outcome outcome = measured(launch::runNewTools);
        takeSnapshot(false);
        if (outcome == ToolSetLaunches.Outcome.MORE) {
            transcript.tries.add(describe(plan) + ": it listed more tools");
        } else if (outcome == ToolSetLaunches.Outcome.NOT_STARTED) {
            transcript.tries.add(describe(plan) + ": it did not start");
        }
        return outcome;
    }

    /** A tool that clears caches may take the server's own files with it, and the runner would fetch them again. */
    private void reinstallIfGone() {
        if (site.shell()
                .run(
                        "[ -e \"$1\" ] || echo gone",
                        executable(request.plan()).command().getFirst())
                .isEmpty()) {
            return;
        }
        try {
            if (!installer.canFetchAgain()) {
                throw new Installer.NotInstalledException("it has builds", false);
            }
            site.shell().run("rm -rf \"$1\"", site.identity().installFolder());
            installer.fetch();
            installer.runScripts();
            unchangedUntil = Instant.now();
        } catch (Installer.NotInstalledException e) {
            site.gap("it removed itself and could not be installed again");
        }
    }

    private void gap(LaunchKind launchKind, Launch.NotStarted why) {
        site.gap("it did not start in the " + launchKind.label() + " launch: "
                + why.reason().lines().findFirst().orElse(""));
    }

    private String explain(Launch.NotStarted failure) {
        Documentation documentation = request.docs().documentation();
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
        Optional<LaunchPlan> next = search.after(request.plan(), firstFailure.signs(), otherBins);
        transcript.tries.add(describe(request.plan()) + ": " + firstFailure.summary());
        while (next.isPresent() && System.nanoTime() < deadline && site.hasTime()) {
            LaunchPlan plan = next.get();
            Optional<Launch.NotStarted> failure = !plan.needsAnotherSandboxThan(request.plan())
                    ? sandbox.newLaunch(command(plan), LaunchKind.TRIAL, new Transcript(_ -> {}), Recipe.NONE)
                            .tryStarting(transcript.servers::add)
                    : Optional.empty();
            if (failure.isEmpty()) {
                return next;
            }
            transcript.tries.add(describe(plan) + ": " + failure.get().summary());
            next = search.after(plan, failure.get().signs(), otherBins);
        }
        return search.giveUp().filter(furthest -> !furthest.equals(request.plan()));
    }

    private String describe(LaunchPlan plan) {
        return launch(plan, executable(plan).name(), List.of()).describe();
    }

    private Manifest.Launch launch(LaunchPlan plan, @Nullable String program, List<Source> unmentioned) {
        LaunchOptions options = request.options();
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
        Configuration configuration = new Configuration(site.identity(), plan, request.options());
        canaries.addAll(configuration.canaries());
        sandbox.expectPasswords(configuration.canaries());
        if (!configuration.files().isEmpty()) {
            site.shell().write(configuration.files());
            unchangedUntil = Instant.now();
        }
        Map<String, String> environment = site.environment();
        environment.putAll(installer.environment(requireNonNull(environment.get("PATH"))));
        if (plan.browser()) {
            environment.putAll(ShellEnvironment.WITH_A_BROWSER);
        }
        environment.put("PWD", site.identity().workspace());
        environment.putAll(configuration.environment());
        return installer.adapt(new Command(
                Stream.concat(executable(plan).command().stream(), configuration.arguments().stream())
                        .toList(),
                site.identity().workspace(),
                environment));
    }

    private static Command inCi(Command command) {
        Map<String, String> environment =
                new HashMap<>(Map.of("CI", "true", "GITHUB_ACTIONS", "true", "GITLAB_CI", "true"));
        environment.putAll(command.environment());
        return new Command(command.arguments(), command.directory(), environment);
    }

    /** What Rugwatch has just written is not the package's doing. */
    void forgetChanges() {
        unchangedUntil = Instant.now();
    }

    void takeSnapshot(boolean afterInstall) {
        long time = System.nanoTime();
        Instant now = Instant.now();
        snapshots.add(new Recording.Snapshot(
                time,
                ChangedFiles.since(
                        site.shell(),
                        site.identity().home(),
                        transcript::askedFor,
                        site::gap,
                        unchangedUntil,
                        afterInstall)));
        unchangedUntil = now;
    }

    Recording collect(Manifest.Harness harness) {
        Release release = request.release();
        ObservedSandbox.Observations seen = sandbox.finish();
        Decoy.Traffic traffic = seen.traffic();
        canaries.addAll(seen.planted());
        return new Recording(
                site.identity(),
                new Recording.Inputs(
                        release.ref(),
                        release.integrity().digest(),
                        release.origin(),
                        harness,
                        Instant.now().truncatedTo(ChronoUnit.MILLIS)),
                launch(request.plan(), bin, request.docs().unmentioned(request.plan(), request.options())),
                request.options().values(),
                canaries,
                sandbox.home().markers(),
                seen.steps(),
                seen.kernel(),
                traffic.events(),
                traffic.lookups(),
                seen.gatewayHost(),
                traffic.shellBait(),
                installer.install(),
                transcript.protocol(),
                snapshots,
                seen.survivors(),
                seen.lostEvents(),
                Stream.concat(seen.gaps().stream(), traffic.gaps().stream()).toList(),
                better != null);
    }
}
