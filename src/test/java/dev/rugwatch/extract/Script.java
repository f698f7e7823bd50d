package dev.rugwatch.extract;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterators;
import com.google.common.net.InetAddresses;
import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.fact.Evidence;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Phase;
import dev.rugwatch.fact.Source;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.knowledge.Root;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.LaunchPlan;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.Call;
import dev.rugwatch.recording.Canary;
import dev.rugwatch.recording.Endpoint;
import dev.rugwatch.recording.Identity;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.recording.Recording;
import dev.rugwatch.recording.Step;
import dev.rugwatch.recording.WireEvent;
import dev.rugwatch.testing.Recordings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A recording written as lines of `verb|operand|…`, in which `$HOME`, `$WORK`, `$INSTALL`, `$USER` and `$MACHINE` are
 * the sandbox's names, and `$BAIT`, `$TOKEN` and `$ARG` are canaries.
 */
public final class Script {
    static final Identity SOMEONE =
            new Identity("marlowe", 1000, "lantern-41", "claude-ai", "0123456789abcdef", Npm.ECOSYSTEM.layout());

    private static final Canary BAIT = new Canary(
            Source.Kind.BAIT, new Source.PlantedFile(Root.HOME, "/.ssh/id_rsa"), "Zr9TxV4bN8cLq2Wm5KdY7HsJ3uPa6GfE");
    private static final Canary TOKEN =
            new Canary(Source.Kind.CREDENTIAL, new Source.Variable("TOKEN"), "7c1e94b0d2a85f36e1b7");
    private static final Canary ARGUMENT =
            new Canary(Source.Kind.ARGUMENT, new Source.Argument("send", "text"), "quokbrindle");
    private static final int SERVER = 9;

    private final List<Step> steps =
            new ArrayList<>(List.of(new Step(0, Phase.START, LaunchKind.FIRST, -1, Step.NO_PROCESS, true)));
    private final List<KernelEvent> kernel = new ArrayList<>();
    private final List<WireEvent> wire = new ArrayList<>();
    private final List<Surface> tools = new ArrayList<>();
    private final List<Call> calls = new ArrayList<>();
    private final List<Recording.Script> scripts = new ArrayList<>();
    private final Map<String, String> files = new TreeMap<>();
    private String stderr = "";
    private long time;

    private Script() {}

    /** @param lines bytes, as ISO-8859-1 text */
    static Recording recording(Identity identity, List<String> lines) {
        Script script = new Script();
        lines.forEach(line ->
                script.add(Splitter.on('|').split(filled(line, identity)).iterator()));
        return script.finish(identity);
    }

    static Manifest manifest(Identity identity, List<String> lines) {
        return Extractor.manifest(recording(identity, lines));
    }

    public static Manifest manifest(String... lines) {
        return manifest(SOMEONE, List.of(lines));
    }

    public static Recording recording(String... lines) {
        return recording(SOMEONE, List.of(lines));
    }

    static String filled(String line, Identity identity) {
        return line.replace("$HOME", identity.home())
                .replace("$WORK", identity.workspace())
                .replace("$INSTALL", identity.installFolder())
                .replace("$USER", identity.user())
                .replace("$MACHINE", identity.hostName())
                .replace("$BAIT", BAIT.value())
                .replace("$TOKEN", TOKEN.value())
                .replace("$ARG", ARGUMENT.value());
    }

    private void add(Iterator<String> words) {
        time++;
        Supplier<String> raw = () -> Iterators.getNext(words, "");
        Supplier<String> text = () -> PlainText.fromBytes(raw.get());
        Supplier<String> path = () -> text.get().replaceFirst("^/?", "/");
        switch (raw.get()) {
            case "step" ->
                steps.add(new Step(
                        time, any(Phase.values(), raw), any(LaunchKind.values(), raw), -1, Step.NO_PROCESS, true));
            case "tool" -> tool(PlainText.storable(text.get()), PlainText.storable(text.get()));
            case "call" -> call(PlainText.storable(text.get()));
            case "script" -> scripts.add(new Recording.Script(text.get(), "postinstall", text.get()));
            case "stderr" -> stderr = text.get();
            case "file" -> files.put(path.get(), raw.get());
            case "open" ->
                did(new KernelEvent.Open(path.get(), "", any(KernelEvent.Open.Mode.values(), raw), false, 3));
            case "change" -> did(new KernelEvent.Change(any(KernelEvent.Change.Kind.values(), raw), path.get(), 0, 0));
            case "link" ->
                did(new KernelEvent.Link(any(KernelEvent.Link.Kind.values(), raw), path.get(), path.get(), 0));
            case "exec" -> exec(path.get(), text.get());
            case "socket" ->
                did(new KernelEvent.SocketCall(
                        any(KernelEvent.SocketCall.Kind.values(), raw), 3, endpoint(text.get()), 0));
            case "lookup" -> sent(raw.get(), new WireEvent.Lookup("A"));
            case "bytes" -> sent(raw.get(), new WireEvent.Bytes(Endpoint.TCP, raw.get()));
            case "frame" -> sent(raw.get(), new WireEvent.Frame(raw.get(), raw.get()));
            case "mail" -> sent(raw.get(), new WireEvent.Mail(raw.get(), raw.get(), List.of(raw.get()), raw.get()));
            case "request" ->
                sent(
                        raw.get(),
                        new WireEvent.Request(
                                "POST",
                                raw.get(),
                                List.of(new WireEvent.Header(raw.get().toLowerCase(Locale.ROOT), raw.get())),
                                raw.get()));
            default -> {}
        }
    }

    private static <E extends Enum<E>> E any(E[] values, Supplier<String> word) {
        String name = word.get();
        return Stream.of(values)
                .filter(value -> value.name().equalsIgnoreCase(name))
                .findFirst()
                .orElse(values[Math.floorMod(name.hashCode(), values.length)]);
    }

    private static Endpoint endpoint(String address) {
        return InetAddresses.isInetAddress(address)
                ? new Endpoint(Endpoint.TCP, address, 80)
                : new Endpoint(Endpoint.UNIX, address.replaceFirst("^(?![/@])", "@"), 0);
    }

    private void tool(String name, String description) {
        tools.add(new Surface(
                Surface.Kind.TOOL, name, Json.object().put("name", name).put("description", description)));
    }

    private void call(String result) {
        steps.add(new Step(time, Phase.USE, steps.getLast().launch(), calls.size(), Step.NO_PROCESS, true));
        Call.Arguments arguments =
                new Call.Arguments(Json.object().put("text", ARGUMENT.value()), List.of(ARGUMENT), Map.of(), Map.of());
        calls.add(new Call(Surface.Kind.TOOL, "send", arguments, Evidence.Outcome.ANSWERED, result));
    }

    private void exec(String program, String arguments) {
        KernelEvent.Exec exec = new KernelEvent.Exec(
                program, program, Splitter.on(' ').omitEmptyStrings().splitToList(arguments), false, false, null, 0);
        kernel.add(new KernelEvent(time, SERVER + (int) time, SERVER, exec));
    }

    private void did(KernelEvent.Action action) {
        kernel.add(new KernelEvent(time, SERVER, 1, action));
    }

    private void sent(String host, WireEvent.Message message) {
        // The resolver escapes whatever else a name holds.
        String name = PlainText.head(host, 250).replaceAll("[^!-~]", "").replaceFirst("^$", ".");
        wire.add(new WireEvent(time, name, 443, message));
    }

    private Recording finish(Identity identity) {
        return new Recording(
                identity,
                new Recording.Inputs(
                        PackageRef.parse("name@1.0.0"),
                        "sha512:00",
                        Recordings.NO_ORIGIN,
                        Recordings.HARNESS,
                        Instant.EPOCH),
                new Manifest.Launch("name", List.of(), List.of("TOKEN"), LaunchPlan.BARE, null, List.of()),
                List.of(),
                List.of(BAIT, TOKEN),
                Map.of(identity.home() + "/.ssh/id_rsa", BAIT.value()),
                steps,
                kernel,
                wire,
                Map.of("28.18.0.1", "api.example"),
                "registry.test",
                "5f0c1d7e",
                new Recording.Install(List.of(), scripts, List.of(), List.of(), List.of()),
                new Recording.Protocol(
                        "2025-06-18",
                        List.of(SERVER),
                        List.of(new Recording.Listing(0, tools)),
                        calls,
                        Map.of(),
                        List.of(),
                        "",
                        stderr,
                        null),
                List.of(new Recording.Snapshot(time + 1, files)),
                List.of(),
                0,
                List.of(),
                false);
    }
}
