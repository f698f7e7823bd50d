package dev.rugwatch.scan;

import dev.rugwatch.ecosystem.InstallSite;
import dev.rugwatch.ecosystem.Installer;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Phase;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.recording.Identity;
import dev.rugwatch.sandbox.Command;
import dev.rugwatch.sandbox.OutputTail;
import dev.rugwatch.sandbox.Sandbox;
import dev.rugwatch.sandbox.SandboxProcess;
import dev.rugwatch.sandbox.SandboxShell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** Runs an installer's commands in a sandbox, each as a step of the timeline. */
record InstallSteps(
        Identity identity,
        Map<String, String> shellEnvironment,
        Sandbox sandbox,
        Timeline timeline,
        Waiter waiter,
        Descendants descendants,
        Deadline deadline,
        Consumer<String> gaps)
        implements InstallSite {
    @Override
    public Map<String, String> environment() {
        return new HashMap<>(shellEnvironment);
    }

    @Override
    public SandboxShell shell() {
        sandbox.killAll();
        timeline.beginUnobserved();
        return new SandboxShell(sandbox, identity);
    }

    @Override
    public Run fetch(Command command, Duration limit) {
        timeline.beginFetch();
        SandboxProcess process = start(command);
        OutputTail stderr = new OutputTail(process.stderr());
        Waiter.awaitInRealTime(process.exit(), limit);
        return new Run(exitCode(process), stderr);
    }

    @Override
    public Run runPackageCode(Command command, Duration limit) {
        timeline.begin(Phase.INSTALL, LaunchKind.FIRST);
        SandboxProcess process = start(command);
        timeline.setInstaller(process.pid());
        OutputTail stderr = new OutputTail(process.stderr());
        waiter.await(process.exit(), limit);
        return new Run(exitCode(process), stderr);
    }

    private SandboxProcess start(Command command) {
        SandboxProcess process = sandbox.spawn(command);
        new OutputTail(process.stdout());
        try {
            process.stdin().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return process;
    }

    private static OptionalInt exitCode(SandboxProcess process) {
        return process.exit().isDone() ? OptionalInt.of(process.exit().join()) : OptionalInt.empty();
    }

    @Override
    public void killAll() {
        descendants.killAll();
    }

    @Override
    public void outwaitDescendants() {
        descendants.outwait();
    }

    @Override
    public boolean hasTime() {
        return deadline.hasTime();
    }

    @Override
    public RuntimeException timedOut() {
        return deadline.registryWasSlow()
                ? new RugwatchException("the registry was too slow to install from")
                : new Installer.NotInstalledException("installing it took too long", false);
    }

    @Override
    public void gap(String what) {
        gaps.accept(what);
    }
}
