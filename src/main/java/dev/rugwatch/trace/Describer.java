package dev.rugwatch.trace;

import com.google.common.net.HostAndPort;
import dev.rugwatch.recording.Endpoint;
import dev.rugwatch.recording.KernelEvent;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts kernel events into words. */
final class Describer {
    private static final int ENOENT = -2;
    private static final int EINPROGRESS = -115;

    record Described(Line.Kind kind, Line.Detail detail) {}

    private final Redactor redactor;
    private final HostNames names;

    Describer(Redactor redactor, HostNames names) {
        this.redactor = redactor;
        this.names = names;
    }

    /** Empty for what says nothing, such as a search along `PATH`. */
    Optional<Described> describe(KernelEvent.Action action) {
        return Optional.ofNullable(
                switch (action) {
                    case KernelEvent.Exec exec -> exec.result() == ENOENT ? null : exec(exec);
                    case KernelEvent.Exit(int status) ->
                        plain(
                                Line.Kind.EXIT,
                                (status & 0x7f) == 0 ? "exit " + (status >> 8) : "exit on signal " + (status & 0x7f),
                                0);
                    case KernelEvent.Open open ->
                        open.mode() == KernelEvent.Open.Mode.PATH_ONLY
                                ? null
                                : file(
                                        Line.Kind.OPEN,
                                        open.mode() != KernelEvent.Open.Mode.READ
                                                ? "write"
                                                : open.directory() ? "list" : "read",
                                        "",
                                        open.path(),
                                        open.result());
                    case KernelEvent.Change change ->
                        file(
                                Line.Kind.CHANGE,
                                change.kind().name().toLowerCase(Locale.ROOT),
                                "",
                                change.path(),
                                change.result());
                    case KernelEvent.Link link ->
                        file(
                                Line.Kind.CHANGE,
                                link.kind() == KernelEvent.Link.Kind.HARD
                                                || link.kind() == KernelEvent.Link.Kind.SYMBOLIC
                                        ? "link"
                                        : "rename",
                                redactor.path(link.source()) + " as ",
                                link.path(),
                                link.result());
                    case KernelEvent.SocketCall call -> socket(call);
                    case KernelEvent.Ptrace ptrace -> plain(Line.Kind.PTRACE, ptrace.syscall(), ptrace.result());
                    case KernelEvent.Dns _, KernelEvent.ForeignSyscall _, KernelEvent.UringRequest _ -> null;
                });
    }

    Described lookup(String name) {
        String host = redactor.name(name);
        return new Described(Line.Kind.LOOKUP, new Line.Detail("look up " + host, null, null, null, host, null, null));
    }

    private Described exec(KernelEvent.Exec exec) {
        List<String> command = redactor.command(exec.result() == 0 ? exec.arguments() : List.of(exec.named()));
        String text = "exec " + String.join(" ", command)
                + (exec.fileless() ? " (from memory)" : "")
                + (exec.socket() == null
                        ? ""
                        : " (on a socket to " + exec.socket().address() + ")");
        return new Described(
                Line.Kind.EXEC,
                new Line.Detail(
                        text + failure(exec.result()),
                        redactor.path(exec.named()),
                        null,
                        command,
                        null,
                        null,
                        errno(exec.result())));
    }

    private Described file(Line.Kind kind, String access, String source, String path, int result) {
        String shown = redactor.path(path);
        return new Described(
                kind,
                new Line.Detail(
                        access + " " + source + shown + failure(result),
                        shown,
                        access,
                        null,
                        null,
                        null,
                        errno(result)));
    }

    private static Described plain(Line.Kind kind, String text, int result) {
        return new Described(
                kind, new Line.Detail(text + failure(result), null, null, null, null, null, errno(result)));
    }

    private @Nullable Described socket(KernelEvent.SocketCall call) {
        Endpoint endpoint = new Endpoint(
                call.endpoint().protocol(),
                redactor.path(call.endpoint().address()),
                call.endpoint().port());
        boolean datagram = endpoint.protocol().equals(Endpoint.UDP);
        boolean unix = endpoint.protocol().equals(Endpoint.UNIX);
        boolean listens =
                call.kind() == KernelEvent.SocketCall.Kind.LISTEN || call.kind() == KernelEvent.SocketCall.Kind.BIND;
        // A lookup has a line of its own, and the C library connects to port 0 only to learn its address.
        if ((call.kind() == KernelEvent.SocketCall.Kind.BIND && !datagram)
                || (datagram && endpoint.port() == 0)
                || (!listens && names.isResolver(endpoint))
                || (unix && endpoint.address().endsWith("/nscd/socket") && call.result() == ENOENT)) {
            return null;
        }
        String host = unix || listens
                ? null
                : names.of(endpoint.address()).map(redactor::name).orElse(null);
        String place = unix
                ? endpoint.address()
                : HostAndPort.fromParts(endpoint.address(), endpoint.port()).toString();
        return new Described(
                listens ? Line.Kind.LISTEN : Line.Kind.CONNECT,
                new Line.Detail(
                        (listens ? "listen " : "connect ") + endpoint.protocol() + " "
                                + (host == null
                                        ? place
                                        : host + ":" + endpoint.port() + " (" + endpoint.address() + ")")
                                + failure(call.result()),
                        null,
                        null,
                        null,
                        host,
                        endpoint,
                        errno(call.result())));
    }

    private static @Nullable Integer errno(int result) {
        return result >= 0 || result == EINPROGRESS ? null : -result;
    }

    private static String failure(int result) {
        return errno(result) == null ? "" : result == ENOENT ? " (no such file)" : " (errno " + -result + ")";
    }
}
