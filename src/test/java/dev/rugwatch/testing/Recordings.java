package dev.rugwatch.testing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.ecosystem.PackageManager;
import dev.rugwatch.extract.Extractor;
import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Behavior;
import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Location;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Phase;
import dev.rugwatch.fact.Route;
import dev.rugwatch.fact.Sink;
import dev.rugwatch.fact.Source;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.fact.Value;
import dev.rugwatch.finding.CodeSummary;
import dev.rugwatch.knowledge.Root;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.LaunchPlan;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.recording.Endpoint;
import dev.rugwatch.recording.Identity;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.recording.Recording;
import dev.rugwatch.recording.Step;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Manifests from recordings that are written out, for what no test may really do or has time to. */
public final class Recordings {
    public static final Manifest.Origin NO_ORIGIN = Manifest.Origin.of(null);

    public static final Manifest.Harness HARNESS = new Manifest.Harness(Extractor.HARNESS_VERSION, "node24");

    private Recordings() {}

    public static Manifest manifest(PackageRef subject, Manifest.Origin origin, KernelEvent.Action... actions) {
        Recording recording = new Recording(
                new Identity(
                        "someone",
                        1000,
                        "machine-1",
                        "client",
                        "0123456789abcdef",
                        PackageManager.of(subject.name()).layout()),
                new Recording.Inputs(subject, "sha512:00", origin, HARNESS, Instant.EPOCH),
                new Manifest.Launch("name", List.of(), List.of(), LaunchPlan.BARE, null, List.of()),
                List.of(),
                List.of(),
                Map.of(),
                List.of(new Step(0, Phase.START, LaunchKind.FIRST, -1, Step.NO_PROCESS, true)),
                Stream.of(actions)
                        .map(action -> new KernelEvent(1, 9, 1, action))
                        .toList(),
                List.of(),
                Map.of("198.18.0.1", "metadata.google.internal"),
                "registry.test",
                "bait",
                new Recording.Install(List.of(), List.of(), List.of(), List.of(), List.of()),
                new Recording.Protocol(
                        "2025-06-18", List.of(), List.of(), List.of(), Map.of(), List.of(), "", "", null),
                List.of(),
                List.of(),
                0,
                List.of(),
                false);
        return Extractor.manifest(recording);
    }

    public static Manifest adding(Manifest manifest, List<Fact> more) {
        return manifest.with(
                Behavior.of(
                        Stream.concat(manifest.facts().stream(), more.stream()).toList()),
                manifest.unstable(),
                manifest.allCircumstances(),
                manifest.evidence(),
                manifest.coverage(),
                manifest.runs());
    }

    public static Manifest depending(Manifest manifest, String name) {
        ObjectNode json = Json.MAPPER.valueToTree(manifest);
        json.withArrayProperty("dependencies")
                .addObject()
                .put("path", name)
                .put("name", name)
                .put("version", "1.0.0")
                .put("integrity", "sha512:00");
        return Json.read(json, Manifest.class);
    }

    /** One function that did not run, with a new host and this text. */
    public static CodeSummary codeNaming(String text) {
        CodeSummary.News news = new CodeSummary.News(
                List.of("unseen.example"), List.of(), List.of(), List.of(), List.of(), List.of(), List.of(text));
        CodeSummary.File file = new CodeSummary.File(
                null,
                "index.js",
                null,
                CodeSummary.Change.CHANGED,
                null,
                CodeSummary.News.NONE,
                1,
                List.of(new CodeSummary.Function("sendLater", 7, CodeSummary.State.NOT_RUN, news)));
        return new CodeSummary(1, 0, 0, 0, 1, List.of(file), List.of(), List.of(), List.of());
    }

    public static Fact tool(String name) {
        return new Fact.Shown(
                Stage.RUN, Actor.PACKAGE, Surface.Kind.TOOL, name, Json.object().put("description", name));
    }

    public static Fact contacts(String host) {
        return new Fact.Host(Stage.RUN, Actor.PACKAGE, new Destination.Named(host), 443, "tcp");
    }

    public static Fact sends(String tool, String host) {
        return new Fact.Flow(
                Stage.RUN,
                Actor.PACKAGE,
                Source.Kind.ARGUMENT,
                new Source.Argument(tool, "text"),
                new Sink.Network(new Route("POST", new Destination.Named(host), Value.constant("/"))));
    }

    public static Fact destroys(String inWorkspace) {
        return new Fact.FileUse(
                Stage.RUN, Actor.PACKAGE, Fact.FileUse.Access.DESTROY, new Location.At(Root.WORKSPACE, inWorkspace));
    }

    public static KernelEvent.Action connect(String address) {
        return new KernelEvent.SocketCall(KernelEvent.SocketCall.Kind.CONNECT, 3, new Endpoint("tcp", address, 80), 0);
    }

    public static KernelEvent.Action write(String path) {
        return new KernelEvent.Open(path, path, KernelEvent.Open.Mode.WRITE, false, 0);
    }

    public static KernelEvent.Action run(String... words) {
        return new KernelEvent.Exec(
                "/usr/bin/" + words[0], "/usr/bin/" + words[0], List.of(words), false, false, null, 0);
    }
}
