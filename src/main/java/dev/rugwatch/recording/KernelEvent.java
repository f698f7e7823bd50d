package dev.rugwatch.recording;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a traced process did. A `result` below zero is an errno.
 *
 * @param time the kernel's monotonic clock, which {@link System#nanoTime} reads too
 * @param pid the process id as the process itself sees it
 */
public record KernelEvent(long time, int pid, int parent, Action action) {
    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "event")
    @JsonSubTypes({
        @JsonSubTypes.Type(value = Exec.class, name = "exec"),
        @JsonSubTypes.Type(value = Exit.class, name = "exit"),
        @JsonSubTypes.Type(value = Open.class, name = "open"),
        @JsonSubTypes.Type(value = Change.class, name = "change"),
        @JsonSubTypes.Type(value = Link.class, name = "link"),
        @JsonSubTypes.Type(value = SocketCall.class, name = "socket"),
        @JsonSubTypes.Type(value = Ptrace.class, name = "ptrace"),
        @JsonSubTypes.Type(value = ForeignSyscall.class, name = "foreign-syscall"),
        @JsonSubTypes.Type(value = Dns.class, name = "dns"),
        @JsonSubTypes.Type(value = UringRequest.class, name = "io-uring")
    })
    public sealed interface Action {}

    /**
     * @param executable the real path of the binary that was loaded; empty if the attempt failed
     * @param named the path that was asked for, made absolute
     * @param socket the peer of an internet socket on descriptors 0 to 2
     */
    public record Exec(
            String executable,
            String named,
            List<String> arguments,
            boolean script,
            boolean fileless,
            @Nullable Endpoint socket,
            int result)
            implements Action {
        public Exec {
            arguments = List.copyOf(arguments);
        }
    }

    public record Exit(int status) implements Action {}

    /** @param path the real path, whatever links or `..` led to it */
    public record Open(String path, String typed, Mode mode, boolean directory, int result) implements Action {
        public enum Mode {
            READ,
            WRITE,
            READ_WRITE,
            PATH_ONLY
        }
    }

    public record Change(Kind kind, String path, int mode, int result) implements Action {
        public enum Kind {
            UNLINK,
            MKDIR,
            MKNOD,
            TRUNCATE,
            CHMOD
        }
    }

    public record Link(Kind kind, String source, String path, int result) implements Action {
        public enum Kind {
            RENAME,
            EXCHANGE,
            HARD,
            SYMBOLIC
        }
    }

    public record SocketCall(Kind kind, int descriptor, Endpoint endpoint, int result) implements Action {
        public enum Kind {
            CONNECT,
            SEND,
            BIND,
            LISTEN
        }
    }

    /** Reaching into another process, by ptrace or a syscall with the same power. */
    public record Ptrace(String syscall, int result) implements Action {}

    /** A 32-bit syscall, which the probe cannot read and a sandbox refuses. */
    public record ForeignSyscall() implements Action {}

    /** A message to or from port 53, as ISO-8859-1 text. Only outside a sandbox, where no decoy hears it. */
    public record Dns(Endpoint peer, boolean received, String bytes) implements Action {}

    /** A request through io_uring, which the probe cannot read either. */
    public record UringRequest() implements Action {}
}
