package dev.rugwatch.extract;

import static java.util.stream.Collectors.toMap;

import dev.rugwatch.extract.text.SteeringText;
import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Behavior;
import dev.rugwatch.fact.Dependency;
import dev.rugwatch.fact.Evidence;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.knowledge.Domains;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.recording.Recording;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Turns a recording into a manifest. Pure: the same recording always gives the same manifest. */
public final class Extractor {
    /** Raise this whenever the scenario or the normaliser changes what a release's facts are. */
    public static final int HARNESS_VERSION = 3;

    private static final int KEPT_OUTPUT = 4_000;

    private Extractor() {}

    public static void warmUp() {
        var _ = Domains.registrable("api.a.example");
        var _ = new SteeringText(Set.of()).in("Lists the notes in `folder`, as at https://a.example/notes.", true);
    }

    /** For a recording that is taken by itself, without the scan that may have followed it. */
    public static Manifest replay(Recording recording) {
        Manifest manifest = manifest(recording);
        return recording.givenUp()
                ? manifest.withCoverage(manifest.coverage().withGap("this launch was given up for another"))
                : manifest;
    }

    public static Manifest manifest(Recording recording) {
        Recording.Inputs inputs = recording.inputs();
        FactCollector facts = new FactCollector(BrowserNoise.without(recording));
        addObserved(facts);
        addDeclared(facts);
        Behavior behavior = Behavior.of(facts.all());

        Scrubber scrubber = facts.scrubber;
        List<Dependency> dependencies = dependencies(recording.install());
        String dependenciesDigest = Json.digest(dependencies);
        Manifest.Launch launch = recording.launch();
        List<Evidence.CallSummary> calls = facts.calls(LaunchKind::ordinary).values().stream()
                .collect(toMap(
                        call -> List.of(call.kind(), call.name(), call.outcome(), call.blamesArguments()),
                        Function.identity(),
                        (first, _) -> first,
                        LinkedHashMap::new))
                .values()
                .stream()
                .map(call -> new Evidence.CallSummary(
                        call.kind(), scrubber.scrub(call.name()), call.outcome(), CoverageCounter.summary(facts, call)))
                .toList();
        String revision = recording.protocol().revision();
        Evidence evidence = new Evidence(
                facts.evidence(),
                calls,
                revision == null ? null : PlainText.head(scrubber.scrub(revision), 40),
                recording.protocol().tries().stream()
                        .map(line -> PlainText.head(scrubber.scrub(line), 500))
                        .toList(),
                PlainText.head(scrubber.scrub(recording.protocol().banner()), KEPT_OUTPUT),
                PlainText.tail(scrubber.scrub(recording.protocol().stderr()), KEPT_OUTPUT));
        return new Manifest(
                Manifest.SCHEMA_VERSION,
                Manifest.idOf(inputs.subject(), inputs.artifactDigest(), dependenciesDigest, launch, inputs.harness()),
                inputs.subject(),
                inputs.artifactDigest(),
                dependenciesDigest,
                launch,
                inputs.harness(),
                Json.digest(behavior),
                behavior,
                Behavior.NONE,
                facts.circumstances(),
                evidence,
                CoverageCounter.count(facts),
                inputs.origin(),
                dependencies,
                storable(recording.install().otherSystems()),
                storable(recording.install().buildTools()),
                inputs.scannedAt(),
                1);
    }

    /** The resolved tree, as a manifest holds it. */
    public static List<Dependency> dependencies(Recording.Install install) {
        return storable(install.dependencies());
    }

    private static List<Dependency> storable(List<Dependency> dependencies) {
        return dependencies.stream()
                .map(found -> new Dependency(
                        PlainText.storable(found.path()),
                        PlainText.storable(found.name()),
                        PlainText.storable(found.version()),
                        found.integrity()))
                .sorted(Comparator.comparing(Dependency::path))
                .toList();
    }

    private static void addObserved(FactCollector facts) {
        Paths paths = new Paths(facts);
        NamedPaths named = new NamedPaths(facts.recording);
        Flows flows = new Flows(facts, named);
        SurfaceFacts surface = new SurfaceFacts(facts, flows);
        Hosts hosts = new Hosts(facts);
        WireFacts wire = new WireFacts(facts, hosts, flows);
        List<Streams.Joined<String>> names = wire.readNames();
        FileFacts files = new FileFacts(facts, paths, named, flows);
        ProcessFacts processes = new ProcessFacts(facts, paths, flows, hosts);
        SocketFacts sockets = new SocketFacts(facts, paths, hosts);
        for (KernelEvent event : facts.recording.kernel()) {
            switch (event.action()) {
                case KernelEvent.Exec exec -> processes.on(event, exec);
                case KernelEvent.Ptrace ptrace -> processes.on(event, ptrace);
                case KernelEvent.Open open
                when open.path().startsWith("/memfd:") -> processes.onMemoryFileOpened(event);
                case KernelEvent.Open open -> files.on(event, open);
                // Sizing a memory file is how shared memory is made.
                case KernelEvent.Change change when change.path().startsWith("/memfd:") -> {}
                case KernelEvent.Change change -> files.on(event, change);
                case KernelEvent.Link link -> files.on(event, link);
                case KernelEvent.SocketCall call -> sockets.on(event, call);
                case KernelEvent.ForeignSyscall _ ->
                    facts.gap("a 32-bit syscall was refused, so what it would have done is unknown");
                case KernelEvent.UringRequest _ -> facts.gap("io_uring was used, so what it did is unknown");
                case KernelEvent.Exit _, KernelEvent.Dns _ -> {}
            }
        }
        processes.finish();
        wire.finish(names, files.finish());
        surface.finish();
        new ResultLinks(facts, flows).finish();
    }

    private static void addDeclared(FactCollector facts) {
        Moment installing = facts.at(facts.recording.steps().getFirst().start());
        Scrubber scrubber = facts.scrubber;
        facts.recording
                .install()
                .scripts()
                .forEach(script -> facts.add(
                        new Fact.InstallScript(
                                Stage.INSTALL,
                                Actor.PACKAGE,
                                scrubber.scrub(script.dependency()),
                                script.event(),
                                scrubber.scrub(script.command())),
                        installing,
                        ""));
        facts.recording
                .install()
                .remoteDependencies()
                .forEach(dependency -> facts.add(
                        new Fact.Trait(
                                Stage.INSTALL,
                                Actor.PACKAGE,
                                Fact.Trait.Kind.REMOTE_DEPENDENCY,
                                new Fact.Trait.Thing(scrubber.scrub(dependency))),
                        installing,
                        "declared in its metadata"));
    }
}
