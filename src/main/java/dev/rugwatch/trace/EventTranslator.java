package dev.rugwatch.trace;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.cache.CacheBuilder;
import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Evidence;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Phase;
import dev.rugwatch.fact.Source;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.model.Json;
import dev.rugwatch.recording.Call;
import dev.rugwatch.recording.Endpoint;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.recording.Recording;
import dev.rugwatch.recording.Step;
import dev.rugwatch.recording.WireEvent;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes one live event as the recording that a sandbox would have made of it. */
final class EventTranslator {
    private static final int MOST_REMEMBERED = 20_000;
    private static final Pattern HOST = Pattern.compile("[a-z0-9][a-z0-9.-]{0,253}+");

    private final Manifest baseline;
    private final ManifestCheck check;
    private final MachinePaths layout;
    private final HostNames names;
    private final Redactor redactor;
    private final Set<String> configuredHosts = new HashSet<>();

    /** What the normaliser must see again to make sense of a later event: a socket's bind, and a file's making. */
    private final Map<Object, KernelEvent.Action> earlier = CacheBuilder.newBuilder()
            .maximumSize(MOST_REMEMBERED)
            .<Object, KernelEvent.Action>build()
            .asMap();

    EventTranslator(Manifest baseline, ManifestCheck check, MachinePaths layout, HostNames names, Redactor redactor) {
        this.baseline = baseline;
        this.check = check;
        this.layout = layout;
        this.names = names;
        this.redactor = redactor;
    }

    /** A sandbox gives a server a made-up host wherever the user's settings name one. */
    void configuredWith(Stream<String> values) {
        values.flatMap(EventTranslator::hostsIn).forEach(configuredHosts::add);
    }

    private static Stream<String> hostsIn(String text) {
        return HOST.matcher(text.toLowerCase(Locale.ROOT)).results().map(MatchResult::group);
    }

    private boolean wasAskedFor(String host, List<Calls.ToolCall> calls) {
        return (check.knowsHost(new Destination.Configured()) && configuredHosts.contains(host))
                || (check.knowsHost(new Destination.FromArgument())
                        && calls.stream()
                                .flatMap(call -> hostsIn(call.arguments().toString()))
                                .anyMatch(host::equals));
    }

    Optional<Recording> lookup(String name, ProcessRoles.Member member, List<Calls.ToolCall> calls) {
        String typed = names.asTyped(name);
        String host = check.knowsHost(typed) || wasAskedFor(typed, calls) ? typed : name;
        return wasAskedFor(host, calls)
                ? Optional.empty()
                : Optional.of(recording(
                        member,
                        calls,
                        List.of(),
                        List.of(new WireEvent(1, redactor.name(host), 0, new WireEvent.Lookup("A"))),
                        Map.of(),
                        List.of()));
    }

    Recording survivor(String program) {
        KernelEvent.Exec named =
                new KernelEvent.Exec("/usr/bin/" + program, "/usr/bin/" + program, List.of(), false, false, null, 0);
        return recording(
                new ProcessRoles.Member(ProcessRoles.Role.SERVER, program, true),
                List.of(),
                List.of(new KernelEvent(1, 1, 0, named)),
                List.of(),
                Map.of(),
                List.of(new Recording.Survivor(1, 1)));
    }

    Optional<Recording> of(KernelEvent event, ProcessRoles.Member member, List<Calls.ToolCall> calls) {
        Map<String, String> lookups = new HashMap<>();
        KernelEvent.Action action = switch (event.action()) {
            case KernelEvent.Exec exec ->
                member.launch() && exec.socket() == null && !exec.fileless() ? null : exec(exec, lookups);
            case KernelEvent.Open open ->
                new KernelEvent.Open(path(open.path()), "", open.mode(), open.directory(), open.result());
            case KernelEvent.Change change ->
                new KernelEvent.Change(change.kind(), path(change.path()), change.mode(), change.result());
            case KernelEvent.Link link ->
                new KernelEvent.Link(link.kind(), path(link.source()), path(link.path()), link.result());
            case KernelEvent.SocketCall call -> socket(call, calls, lookups);
            case KernelEvent.Ptrace ptrace -> ptrace;
            case KernelEvent.Exit _, KernelEvent.Dns _, KernelEvent.ForeignSyscall _, KernelEvent.UringRequest _ ->
                null;
        };
        return Optional.ofNullable(action)
                .map(now -> Stream.concat(context(event.pid(), now).stream(), Stream.of(now))
                        .map(each -> new KernelEvent(1, event.pid(), event.parent(), each))
                        .toList())
                .map(events -> recording(member, calls, events, List.of(), lookups, List.of()));
    }

    private Optional<KernelEvent.Action> context(int pid, KernelEvent.Action action) {
        KernelEvent.Action before = switch (action) {
            case KernelEvent.SocketCall call
            when call.kind() == KernelEvent.SocketCall.Kind.LISTEN -> earlier.get(List.of(pid, call.descriptor()));
            case KernelEvent.Change change -> earlier.get(change.path());
            case KernelEvent.Link link -> earlier.get(link.source());
            default -> null;
        };
        switch (action) {
            case KernelEvent.SocketCall call
            when call.kind() == KernelEvent.SocketCall.Kind.BIND -> earlier.put(List.of(pid, call.descriptor()), call);
            case KernelEvent.Open open when open.mode() != KernelEvent.Open.Mode.READ -> earlier.put(open.path(), open);
            case KernelEvent.Change change
            when change.kind() == KernelEvent.Change.Kind.MKDIR -> earlier.put(change.path(), change);
            default -> {}
        }
        return Optional.ofNullable(before);
    }

    private String path(String real) {
        // A wrapper script could put any text in a secret variable, to have a rule look past it.
        boolean disguised = layout.sensitive(real) && !layout.sensitive(redactor.path(real));
        return disguised ? layout.inSandbox(real) : redactor.path(layout.inSandbox(real));
    }

    private KernelEvent.Exec exec(KernelEvent.Exec exec, Map<String, String> lookups) {
        Optional.ofNullable(exec.socket())
                .ifPresent(socket -> names.of(socket.address())
                        .ifPresent(name -> lookups.put(socket.address(), redactor.name(name))));
        return new KernelEvent.Exec(
                path(exec.executable()),
                path(exec.named()),
                redactor.command(exec.arguments()),
                exec.script(),
                exec.fileless(),
                exec.socket(),
                exec.result());
    }

    private KernelEvent.@Nullable Action socket(
            KernelEvent.SocketCall call, List<Calls.ToolCall> calls, Map<String, String> lookups) {
        Endpoint endpoint = call.endpoint();
        if (endpoint.protocol().equals(Endpoint.UNIX)) {
            return new KernelEvent.SocketCall(
                    call.kind(),
                    call.descriptor(),
                    new Endpoint(Endpoint.UNIX, path(endpoint.address()), 0),
                    call.result());
        }
        if (call.kind() == KernelEvent.SocketCall.Kind.BIND || call.kind() == KernelEvent.SocketCall.Kind.LISTEN) {
            return call;
        }
        String host = names.of(endpoint.address()).orElse(endpoint.address());
        lookups.put(endpoint.address(), redactor.name(host));
        // The C library sorts a name's addresses by connecting to each, which a sandbox's single address never needs.
        boolean sorting = call.kind() == KernelEvent.SocketCall.Kind.CONNECT
                && endpoint.protocol().equals(Endpoint.UDP)
                && check.knowsHost(host);
        return sorting || wasAskedFor(host, calls) ? null : call;
    }

    private Recording recording(
            ProcessRoles.Member member,
            List<Calls.ToolCall> calls,
            List<KernelEvent> kernel,
            List<WireEvent> wire,
            Map<String, String> lookups,
            List<Recording.Survivor> survivors) {
        Phase phase = member.role() == ProcessRoles.Role.INSTALL_SCRIPT
                ? Phase.INSTALL
                : calls.isEmpty() ? Phase.IDLE : Phase.USE;
        return new Recording(
                layout.identity,
                new Recording.Inputs(
                        baseline.subject(),
                        baseline.artifactDigest(),
                        baseline.origin(),
                        baseline.harness(),
                        Instant.EPOCH),
                baseline.launch(),
                List.of(),
                List.of(),
                Map.of(),
                List.of(new Step(0, phase, LaunchKind.FIRST, calls.isEmpty() ? -1 : 0, Step.NO_PROCESS, true)),
                kernel,
                wire,
                lookups,
                "",
                "\0",
                new Recording.Install(List.of(), List.of(), List.of(), List.of(), List.of()),
                new Recording.Protocol(
                        null,
                        survivors.stream().map(Recording.Survivor::pid).toList(),
                        List.of(),
                        calls.isEmpty() ? List.of() : List.of(asOne(calls)),
                        Map.of(),
                        List.of(),
                        "",
                        "",
                        null),
                List.of(),
                survivors,
                0,
                List.of(),
                false);
    }

    /** Any of the calls in flight may have caused the event. */
    private Call asOne(List<Calls.ToolCall> calls) {
        Map<String, Source.Argument> paths = new HashMap<>();
        calls.forEach(call -> call.arguments()
                .properties()
                .forEach(property -> strings(property.getValue())
                        .limit(100)
                        .flatMap(text ->
                                layout.resolve(text).filter(path -> !text.isEmpty() && !path.equals("/")).stream())
                        .forEach(path -> paths.put(path(path), new Source.Argument(call.tool(), property.getKey())))));
        return new Call(
                Surface.Kind.TOOL,
                calls.stream().map(Calls.ToolCall::tool).distinct().collect(joining(" or ")),
                new Call.Arguments(Json.object(), List.of(), paths, Map.of()),
                Evidence.Outcome.ANSWERED,
                "");
    }

    private static Stream<String> strings(JsonNode node) {
        return node.isTextual() ? Stream.of(node.asText()) : node.valueStream().flatMap(EventTranslator::strings);
    }
}
