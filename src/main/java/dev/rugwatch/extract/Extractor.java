package dev.rugwatch.extract;

import static java.util.stream.Collectors.toMap;

import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Behavior;
import dev.rugwatch.fact.Dependency;
import dev.rugwatch.fact.Evidence;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.recording.Recording;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;

/** Turns a recording into a manifest. Pure: the same recording always gives the same manifest. */
public final class Extractor {
    /** Raise this whenever the scenario or the normaliser changes what a release's facts are. */
    public static final int HARNESS_VERSION = 1;

    private static final int KEPT_OUTPUT = 4_000;

    private Extractor() {}

    public static Manifest build(
            Recording recording,
            String artifactDigest,
            Manifest.Origin origin,
            Manifest.Harness harness,
            Instant scannedAt) {
        FactCollector ledger = new FactCollector(recording);
        addObserved(ledger);
        addDeclared(ledger);
        Behavior behavior = Behavior.of(ledger.facts());

        Scrubber scrubber = ledger.scrubber;
        List<Dependency> dependencies = dependencies(recording.install());
        String dependenciesDigest = Json.digest(dependencies);
        Manifest.Launch launch = recording.launch();
        List<Evidence.CallSummary> calls = ledger.calls(LaunchKind::ordinary).values().stream()
                .collect(toMap(
                        call -> List.of(call.kind(), call.name(), call.outcome(), call.blamesArguments()),
                        Function.identity(),
                        (first, _) -> first,
                        LinkedHashMap::new))
                .values()
                .stream()
                .map(call -> new Evidence.CallSummary(
                        call.kind(),
                        scrubber.scrub(call.name()),
                        call.outcome(),
                        CoverageCounter.summary(ledger, call)))
                .toList();
        String revision = recording.protocol().revision();
        Evidence evidence = new Evidence(
                ledger.evidence(),
                calls,
                revision == null ? null : PlainText.head(scrubber.scrub(revision), 40),
                recording.protocol().tries().stream()
                        .map(line -> PlainText.head(scrubber.scrub(line), 500))
                        .toList(),
                PlainText.head(scrubber.scrub(recording.protocol().banner()), KEPT_OUTPUT),
                PlainText.tail(scrubber.scrub(recording.protocol().stderr()), KEPT_OUTPUT));
        return new Manifest(
                Manifest.SCHEMA_VERSION,
                Manifest.idOf(recording.subject(), artifactDigest, dependenciesDigest, launch, harness),
                recording.subject(),
                artifactDigest,
                dependenciesDigest,
                launch,
                harness,
                Json.digest(behavior),
                behavior,
                Behavior.NONE,
                evidence,
                CoverageCounter.count(ledger),
                origin,
                dependencies,
                scannedAt,
                1);
    }

    /** The resolved tree, as a manifest holds it. */
    public static List<Dependency> dependencies(Recording.Install install) {
        return install.dependencies().stream()
                .map(found -> new Dependency(
                        PlainText.storable(found.path()),
                        PlainText.storable(found.name()),
                        PlainText.storable(found.version()),
                        found.integrity()))
                .sorted(Comparator.comparing(Dependency::path))
                .toList();
    }

    private static void addObserved(FactCollector ledger) {
        Paths paths = new Paths(ledger.scrubber);
        NamedPaths named = new NamedPaths(ledger.recording);
        Flows flows = new Flows(ledger, named);
        Hosts hosts = new Hosts(ledger);
        WireFacts wire = new WireFacts(ledger, hosts, flows);
        List<Streams.Joined> names = wire.readNames();
        FileFacts files = new FileFacts(ledger, paths, named, flows);
        ProcessFacts processes = new ProcessFacts(ledger, paths, flows, hosts);
        SocketFacts sockets = new SocketFacts(ledger, paths, hosts);
        for (KernelEvent event : ledger.recording.kernel()) {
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
                    ledger.gap("a 32-bit syscall was refused, so what it would have done is unknown");
                case KernelEvent.UringRequest _ -> ledger.gap("io_uring was used, so what it did is unknown");
                case KernelEvent.Exit _, KernelEvent.Dns _ -> {}
            }
        }
        processes.finish();
        wire.finish(names, files.finish());
        new SurfaceFacts(ledger, flows).finish();
    }

    private static void addDeclared(FactCollector ledger) {
        Moment installing = ledger.at(ledger.recording.steps().getFirst().start());
        Scrubber scrubber = ledger.scrubber;
        ledger.recording
                .install()
                .scripts()
                .forEach(script -> ledger.add(
                        new Fact.InstallScript(
                                Stage.INSTALL,
                                Actor.PACKAGE,
                                scrubber.scrub(script.dependency()),
                                script.event(),
                                scrubber.scrub(script.command())),
                        installing,
                        ""));
        ledger.recording
                .install()
                .remoteDependencies()
                .forEach(dependency -> ledger.add(
                        new Fact.Trait(
                                Stage.INSTALL,
                                Actor.PACKAGE,
                                Fact.Trait.Kind.REMOTE_DEPENDENCY,
                                scrubber.scrub(dependency)),
                        installing,
                        "declared in its metadata"));
    }
}
