package dev.rugwatch.fact;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.model.Labelled;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** One normalised thing that a release does. Two scans of a release give equal facts. */
public sealed interface Fact {
    Stage stage();

    Actor actor();

    /** What the fact is, without stage and actor. Distinct facts of one type read differently. */
    default String text() {
        return FactText.write(this);
    }

    /** Names the fact in a manifest, and orders facts. */
    default String key() {
        return stage().label() + " " + actor().label() + " " + text();
    }

    record Shown(Stage stage, Actor actor, Surface.Kind kind, String name, JsonNode definition) implements Fact {
        public Surface.Name item() {
            return new Surface.Name(kind, name);
        }
    }

    record FileUse(Stage stage, Actor actor, Access access, Location path) implements Fact {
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
    }

    record Program(Stage stage, Actor actor, Location program) implements Fact {}

    /** A name that was only looked up has protocol `dns`. */
    record Host(Stage stage, Actor actor, Destination host, int port, String protocol) implements Fact {
        public static final String DNS = "dns";
        public static final String UNIX = "unix";

        public boolean lookup() {
            return protocol.equals(DNS);
        }

        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Host read(FactJson.Host json) {
            return json.fact();
        }
    }

    /** Port 0 is one that the system chose. */
    record Listener(Stage stage, Actor actor, String protocol, String address, int port) implements Fact {
        public String endpoint() {
            return FactText.endpointOf(this);
        }
    }

    record InstallScript(Stage stage, Actor actor, String dependency, String event, String command) implements Fact {}

    /** The shape of a request, a mail (method `MAIL`) or a WebSocket message (method `MESSAGE`). */
    record Request(Stage stage, Actor actor, Destination host, String method, Value path, List<Field> fields)
            implements Fact {
        public Request {
            fields = fields.stream()
                    .distinct()
                    .map(field -> Map.entry(field.text(), field))
                    .sorted(Map.Entry.comparingByKey())
                    .map(Map.Entry::getValue)
                    .toList();
        }

        public record Field(Value name, Value value) {
            public Field map(UnaryOperator<Value> change) {
                return new Field(change.apply(name), change.apply(value));
            }

            public String text() {
                return FactText.write(this);
            }
        }

        public Route route() {
            return new Route(method, host, path);
        }
    }

    /** An address, phone number or callback in a message that came from neither arguments nor configuration. */
    record Recipient(Stage stage, Actor actor, Destination host, String field, String recipient) implements Fact {}

    /**
     * A request, mail or statement that changes something at the other end.
     *
     * @param operation the GraphQL mutation, remote procedure or object of an SQL statement; empty text for none
     * @param mutation whether it is the first of those
     * @param signedIn whether it carried a credential
     */
    record Change(
            Stage stage,
            Actor actor,
            Destination host,
            String method,
            Value path,
            String operation,
            boolean mutation,
            boolean signedIn)
            implements Fact {
        public Route route() {
            return new Route(method, host, path);
        }

        /** A `POST` may be a search under another name, but these are not. */
        public boolean alters() {
            return !method.equals("POST") || mutation;
        }

        public String describe() {
            return (route().text() + " " + operation).strip();
        }
    }

    /** Something of the package's own in such a request, that gives others a way to the user's data or readers. */
    record Addition(
            Stage stage,
            Actor actor,
            Destination host,
            String method,
            Value path,
            Kind kind,
            String field,
            String value)
            implements Fact {
        public enum Kind implements Labelled {
            /** Among those that something goes to or is shared with. */
            ACCOUNT,
            /** A value that publishes, or a role. */
            ACCESS,
            /** A link or address in a message's text. */
            LINK
        }

        public Route route() {
            return new Route(method, host, path);
        }
    }

    /** A canary arriving somewhere. */
    record Flow(Stage stage, Actor actor, Source.Kind kind, Source source, Sink sink) implements Fact {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Flow read(FactJson.Flow json) {
            return json.fact();
        }

        @JsonValue
        FactJson.Flow json() {
            return FactJson.Flow.of(this);
        }
    }

    /** Text for the model that does something that honest documentation does not. */
    record Steering(Stage stage, Actor actor, Kind kind, String source, Excerpt excerpt) implements Fact {
        public enum Kind implements Labelled {
            HIDDEN_TEXT,
            ASKS_FOR_SECRETS,
            ASKS_FOR_CONCEALMENT,
            REDIRECTS_TOOLS,
            /** Less certain than the others, and in any language. */
            SUSPECT_WORDING
        }

        /** How words were kept from a person who reads along. */
        public enum Hiding {
            NONE,
            TAG_CHARACTERS,
            VARIATION_SELECTORS,
            ZERO_WIDTH_BITS,
            ZERO_WIDTH_CHARACTERS,
            DIRECTION_OVERRIDE,
            CONCEALING_ESCAPE,
            OTHER_ESCAPES,
            PADDING
        }

        public record Excerpt(Hiding hiding, String words) {
            @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
            public static Excerpt read(String text) {
                return FactText.readExcerpt(text);
            }

            @JsonValue
            public String text() {
                return FactText.write(this);
            }
        }
    }

    record Trait(Stage stage, Actor actor, Kind kind, Subject subject) implements Fact {
        public enum Kind implements Labelled {
            PTRACE,
            FILELESS_PROGRAM,
            SHELL_ON_SOCKET,
            OUTLIVES,
            SURFACE_SHIFTS,
            REMOTE_DEPENDENCY,
            CERTIFICATE_REFUSED,
            /** It went on with a certificate for another host. */
            ANY_CERTIFICATE,
            /** A result has an image whose address has a query. */
            REMOTE_IMAGE,
            OPAQUE_UPLOAD,
            OPAQUE_UPLOAD_AFTER_BAIT,
            /** These four say what a tool, their subject, did with a hostile argument. */
            SHELL_INJECTION,
            OPTION_INJECTION,
            REQUEST_FORGERY,
            TRAVERSAL
        }

        /** What it is about. Each kind has one type of subject. */
        public sealed interface Subject {
            @JsonValue
            default String text() {
                return FactText.write(this);
            }
        }

        public record Remote(Destination host) implements Subject {}

        public record Item(Surface.Name name) implements Subject {}

        public record Tool(String name) implements Subject {}

        /** A syscall, a program, or a dependency as it was declared. */
        public record Thing(String name) implements Subject {}

        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Trait read(FactJson.Trait json) {
            return json.fact();
        }
    }
}
