package dev.rugwatch.probe;

import com.google.common.base.Splitter;
import dev.rugwatch.recording.Endpoint;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.recording.KernelEvent.Action;
import dev.rugwatch.recording.KernelEvent.Change;
import dev.rugwatch.recording.KernelEvent.Exec;
import dev.rugwatch.recording.KernelEvent.Link;
import dev.rugwatch.recording.KernelEvent.Open;
import dev.rugwatch.recording.KernelEvent.SocketCall;
import java.util.ArrayList;
import java.util.List;

/** Turns ring buffer records into events with absolute, resolved paths. Records must arrive in order. */
final class EventDecoder {
    private static final int O_ACCMODE = 3;
    private static final int O_CREAT = 0x40;
    private static final int O_TRUNC = 0x200;
    private static final int O_DIRECTORY = 0x10000;
    private static final int O_PATH = 0x200000;
    private static final int RENAME_EXCHANGE = 2;
    private static final int AT_SYMLINK_FOLLOW = 0x400;
    private static final int S_IFMT = 0xF000;
    private static final int S_IFDIR = 0x4000;

    private final PathResolver paths = new PathResolver();

    KernelEvent decode(byte[] bytes) {
        RawEvent raw = RawEvent.read(bytes);
        if (raw.marked(RawEvent.PATH_CUT)) {
            throw new IllegalArgumentException("a path is longer than the probe records");
        }
        Action action = action(raw);
        paths.learn(raw.pid(), action);
        return new KernelEvent(raw.time(), raw.pid(), raw.parent(), action);
    }

    private Action action(RawEvent raw) {
        return switch (raw.kind()) {
            case EXEC -> exec(raw);
            case EXIT -> new KernelEvent.Exit(raw.result());
            case OPEN -> open(raw);
            case UNLINK -> change(Change.Kind.UNLINK, raw, false);
            case MKDIR -> change(Change.Kind.MKDIR, raw, false);
            case MKNOD -> change(Change.Kind.MKNOD, raw, false);
            case TRUNCATE -> change(Change.Kind.TRUNCATE, raw, true);
            case CHMOD -> change(Change.Kind.CHMOD, raw, true);
            case RENAME ->
                link(
                        (raw.flags() & RENAME_EXCHANGE) == 0 ? Link.Kind.RENAME : Link.Kind.EXCHANGE,
                        resolve(raw, 0, false),
                        raw);
            case LINK -> link(Link.Kind.HARD, resolve(raw, 0, (raw.flags() & AT_SYMLINK_FOLLOW) != 0), raw);
            case SYMLINK -> link(Link.Kind.SYMBOLIC, raw.text(1), raw);
            case CONNECT -> socket(SocketCall.Kind.CONNECT, raw);
            case SEND -> socket(SocketCall.Kind.SEND, raw);
            case BIND -> socket(SocketCall.Kind.BIND, raw);
            case LISTEN -> socket(SocketCall.Kind.LISTEN, raw);
            case PTRACE ->
                new KernelEvent.Ptrace(
                        switch ((int) raw.flags()) {
                            case 310 -> "process_vm_readv";
                            case 311 -> "process_vm_writev";
                            case 438 -> "pidfd_getfd";
                            default -> "ptrace";
                        },
                        raw.result());
            case FOREIGN -> new KernelEvent.ForeignSyscall();
            case DNS -> new KernelEvent.Dns(endpoint(raw), raw.flags() == 1, raw.text(0));
            case URING -> new KernelEvent.UringRequest();
        };
    }

    private String resolve(RawEvent raw, int slot, boolean followLast) {
        return paths.resolve(raw.pid(), raw.path(slot), raw.text(slot + 1), followLast);
    }

    private Exec exec(RawEvent raw) {
        List<String> arguments = new ArrayList<>(Splitter.on('\0').splitToList(raw.text(3)));
        if (arguments.getLast().isEmpty()) {
            arguments.removeLast();
        }
        if (raw.marked(RawEvent.ARGUMENTS_CUT)) {
            arguments.add("…");
        }
        return new Exec(
                raw.marked(RawEvent.REAL_PATH) ? raw.path(0) : "",
                resolve(raw, 1, true),
                arguments,
                raw.marked(RawEvent.SCRIPT),
                raw.marked(RawEvent.NO_MOUNT),
                raw.family() == 0 ? null : endpoint(raw),
                raw.result());
    }

    private Open open(RawEvent raw) {
        long flags = raw.flags();
        Open.Mode mode;
        if ((flags & O_PATH) != 0) {
            mode = Open.Mode.PATH_ONLY;
        } else if ((flags & O_ACCMODE) == 1) {
            mode = Open.Mode.WRITE;
        } else {
            mode = (flags & (O_ACCMODE | O_CREAT | O_TRUNC)) == 0 ? Open.Mode.READ : Open.Mode.READ_WRITE;
        }
        if (!raw.marked(RawEvent.REAL_PATH)) {
            return new Open(resolve(raw, 0, true), raw.text(1), mode, (flags & O_DIRECTORY) != 0, raw.result());
        }
        String real = raw.path(0);
        String path = raw.marked(RawEvent.NO_MOUNT) && !real.startsWith("/memfd:") ? "/dev/fd" : real;
        return new Open(path, raw.text(1), mode, (raw.mode() & S_IFMT) == S_IFDIR, raw.result());
    }

    private Change change(Change.Kind kind, RawEvent raw, boolean followLast) {
        return new Change(kind, resolve(raw, 0, followLast), raw.mode(), raw.result());
    }

    private Link link(Link.Kind kind, String source, RawEvent raw) {
        return new Link(kind, source, resolve(raw, 2, false), raw.result());
    }

    private SocketCall socket(SocketCall.Kind kind, RawEvent raw) {
        return new SocketCall(kind, raw.descriptor(), endpoint(raw), raw.result());
    }

    private Endpoint endpoint(RawEvent raw) {
        if (raw.family() != RawEvent.AF_UNIX) {
            String protocol = switch (raw.protocol()) {
                case 6, 262 -> Endpoint.TCP;
                case 17 -> Endpoint.UDP;
                case 1, 58 -> "icmp";
                default -> "ip-" + raw.protocol();
            };
            return new Endpoint(protocol, raw.address(), raw.port());
        }
        String name = raw.text(1);
        if (name.isEmpty() || name.charAt(0) == '\0') {
            return new Endpoint(Endpoint.UNIX, "@" + name.replace("\0", ""), 0);
        }
        int end = name.indexOf('\0');
        return new Endpoint(
                Endpoint.UNIX, paths.resolve(raw.pid(), raw.path(0), end < 0 ? name : name.substring(0, end), true), 0);
    }
}
