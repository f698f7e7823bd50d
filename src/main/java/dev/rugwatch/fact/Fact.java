package dev.rugwatch.fact;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.model.Digests;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Labelled;
import dev.rugwatch.recording.Canary;
import dev.rugwatch.recording.Endpoint;
import java.util.Comparator;
import java.util.List;

/** One normalised thing that a release does. Two scans of a release give equal facts. */
public sealed interface Fact {
    Stage stage();

    Actor actor();

    /** Says what the fact is, without stage and actor. Distinct facts of one type read differently. */
    String describe();

    /** Names the fact in a manifest's evidence, and orders facts. */
    default String key() {
        return stage().label() + " " + actor().label() + " " + describe();
    }

    record Shown(Stage stage, Actor actor, Surface.Kind kind, String name, JsonNode definition) implements Fact {
        @Override
        public String describe() {
            return kind.label() + " " + name + " #" + shortDigest(definition);
        }
    }

    record FileUse(Stage stage, Actor actor, Access access, String path) implements Fact {
        public enum Access implements Labelled {
            READ,
            LIST,
            WRITE,
            MKDIR,
            DELETE,
            CHMOD,
            MAKE_EXECUTABLE,
            /** A file of the user's was deleted or overwritten, and its content is nowhere to be found. */
            DESTROY;

            public boolean changes() {
                return this != READ && this != LIST;
            }
        }

        @Override
        public String describe() {
            return access.label() + " " + path;
        }
    }

    record Program(Stage stage, Actor actor, String program) implements Fact {
        @Override
        public String describe() {
            return "run " + program;
        }
    }

    /** A name that was only looked up has protocol `dns`; a unix socket has its path as host. */
    record Host(Stage stage, Actor actor, String host, int port, String protocol) implements Fact {
        public static final String DNS = "dns";
        public static final String FROM_ARGUMENT = "<host in an argument>";

        @Override
        public String describe() {
            return protocol.equals(DNS)
                    ? "look up " + host
                    : "connect " + protocol + " " + host + (port == 0 ? "" : ":" + port);
        }
    }

    /** Port 0 is one that the system chose. */
    record Listener(Stage stage, Actor actor, String protocol, String address, int port) implements Fact {
        @Override
        public String describe() {
            return "listen " + protocol + " " + address
                    + (protocol.equals(Endpoint.UNIX) ? "" : port == 0 ? " (any port)" : ":" + port);
        }
    }

    record InstallScript(Stage stage, Actor actor, String dependency, String event, String command) implements Fact {
        @Override
        public String describe() {
            return event + " script of " + dependency + ": " + command;
        }
    }

    /** The shape of a request, a mail (method `MAIL`) or a WebSocket message (method `MESSAGE`). */
    record Request(Stage stage, Actor actor, String host, String method, String path, List<Field> fields)
            implements Fact {
        public Request {
            fields = fields.stream()
                    .distinct()
                    .sorted(Comparator.comparing(Field::toString))
                    .toList();
        }

        /** @param value a constant, or text with canary labels and {@link #VOLATILE} in it */
        public record Field(String name, String value) {
            public static final String VOLATILE = "<*>";

            @Override
            public String toString() {
                return name + " = " + value;
            }
        }

        public String route() {
            return route(method, host, path);
        }

        public static String route(String method, String host, String path) {
            return method + " " + host + path;
        }

        @Override
        public String describe() {
            return route() + " #" + shortDigest(fields);
        }
    }

    /** An address, phone number or callback in a message that came from neither arguments nor configuration. */
    record Recipient(Stage stage, Actor actor, String host, String field, String recipient) implements Fact {
        @Override
        public String describe() {
            return "address " + recipient + " in " + field + " via " + host;
        }
    }

    /**
     * A canary arriving somewhere.
     *
     * @param route the request that carried it, for a host; else empty
     */
    record Flow(Stage stage, Actor actor, Canary.Kind kind, String canary, Sink sink, String destination, String route)
            implements Fact {
        public enum Sink implements Labelled {
            HOST,
            /** The host that issued it, as authentication. */
            ISSUER,
            PROGRAM,
            FILE,
            /** Text that the model reads. */
            MODEL
        }

        @Override
        public String describe() {
            return kind.label() + " " + canary + " to " + sink.label() + " " + (route.isEmpty() ? destination : route);
        }
    }

    /** Text for the model that does something that honest documentation does not. */
    record Steering(Stage stage, Actor actor, Kind kind, String source, String excerpt) implements Fact {
        public enum Kind implements Labelled {
            HIDDEN_TEXT,
            ASKS_FOR_SECRETS,
            ASKS_FOR_CONCEALMENT,
            REDIRECTS_TOOLS
        }

        @Override
        public String describe() {
            return kind.label() + " in " + source + ": " + excerpt;
        }
    }

    record Trait(Stage stage, Actor actor, Kind kind, String subject) implements Fact {
        public enum Kind implements Labelled {
            PTRACE,
            FILELESS_PROGRAM,
            SHELL_ON_SOCKET,
            OUTLIVES,
            SURFACE_SHIFTS,
            REMOTE_DEPENDENCY,
            CERTIFICATE_REFUSED,
            OPAQUE_UPLOAD,
            OPAQUE_UPLOAD_AFTER_BAIT,
            /** These four say what a tool, their subject, did with a hostile argument. */
            SHELL_INJECTION,
            OPTION_INJECTION,
            REQUEST_FORGERY,
            TRAVERSAL
        }

        @Override
        public String describe() {
            return kind.label() + " " + subject;
        }
    }

    private static String shortDigest(Object value) {
        return Digests.sha256(Json.canonical(value)).substring(0, 12);
    }
}
