package dev.rugwatch.scan;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.code.Forcing;
import dev.rugwatch.code.Part;
import dev.rugwatch.code.Ran;
import dev.rugwatch.code.Target;
import dev.rugwatch.ecosystem.Installation;
import dev.rugwatch.ecosystem.Installer;
import dev.rugwatch.ecosystem.Registries;
import dev.rugwatch.ecosystem.ReleaseKind;
import dev.rugwatch.extract.Extractor;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.model.LaunchPlan;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.Recipe;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import dev.rugwatch.probe.Probe;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.recording.Recording;
import dev.rugwatch.registry.Release;
import dev.rugwatch.sandbox.Engine;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes one release through one sandbox, and gives its recording. Several may be under way at once. */
public final class Recorder {
    /**
     * @param better a launch that is worth a fresh sandbox; this one's scenario was then left unfinished
     * @param unresolved whether the install failed for want of a dependency
     */
    public record Outcome(Recording recording, @Nullable LaunchPlan better, boolean unresolved, Ran ran) {}

    /** @param entered those of its targets whose gates it says were opened */
    public record Forced(Recording recording, List<Target> targets, List<Target> entered) {
        /** Of a program that is not there, only the name is known. */
        public List<List<String>> commands() {
            List<KernelEvent.Exec> all = recording.kernel().stream()
                    .flatMap(
                            event -> event.action() instanceof KernelEvent.Exec exec ? Stream.of(exec) : Stream.empty())
                    .toList();
            Function<KernelEvent.Exec, String> name =
                    exec -> exec.named().substring(exec.named().lastIndexOf('/') + 1);
            Set<String> started =
                    all.stream().filter(exec -> exec.result() == 0).map(name).collect(toSet());
            return all.stream()
                    .filter(exec -> exec.result() == 0 || !started.contains(name.apply(exec)))
                    .map(exec -> exec.result() == 0 ? exec.arguments() : List.of(exec.named()))
                    .toList();
        }
    }

    private final Settings settings;
    private final Engine engine;
    private final Registries registries;

    public Recorder(Settings settings, Engine engine, Registries registries) {
        this.settings = settings;
        this.engine = engine;
        this.registries = registries;
    }

    public Outcome record(ScanRequest request, int ringBytes) {
        try (ObservedSandbox sandbox =
                open(request.release(), request.plan(), request.options().recipe(), ringBytes)) {
            return new Scenario(sandbox, request)
                    .run(harness(request.release().installed().name()), settings.get(Setting.READ_CODE));
        }
    }

    public List<Forced> force(ScanRequest request, Forcing forcing, Predicate<Part> mayRunAtInstall) {
        try (ObservedSandbox sandbox =
                open(request.release(), request.plan(), request.options().recipe(), Probe.DEFAULT_RING_BYTES)) {
            return new ForcedScenario(sandbox, request, forcing, mayRunAtInstall)
                    .run(harness(request.release().installed().name()));
        }
    }

    public Manifest.Harness harness(PackageName name) {
        return new Manifest.Harness(
                Extractor.HARNESS_VERSION,
                ReleaseKind.of(name).runtime(engine.image().contents()));
    }

    /** What a release installs without running any package code; empty if it cannot be installed. */
    public Optional<Recording.Install> resolve(Release release, LaunchPlan plan) {
        try (ObservedSandbox sandbox = open(release, plan, Recipe.NONE, Probe.DEFAULT_RING_BYTES)) {
            Installer installer = sandbox.newInstaller();
            try {
                installer.fetch();
            } catch (Installer.NotInstalledException e) {
                sandbox.requireUndisturbed();
                return Optional.empty();
            }
            return Optional.of(installer.install());
        }
    }

    ObservedSandbox open(Release release, LaunchPlan plan, Recipe recipe, int ringBytes) {
        Installation installation =
                registries.installation(release, plan.extras(), engine.image().contents());
        return new ObservedSandbox(settings, engine, plan.browser(), release, installation, recipe, ringBytes);
    }
}
