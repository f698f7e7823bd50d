package dev.rugwatch.fact;

import dev.rugwatch.fact.Fact.Steering.Hiding;
import dev.rugwatch.knowledge.Root;
import dev.rugwatch.model.Digests;
import dev.rugwatch.model.Json;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The released text forms of facts and their values, written and read back here and nowhere else. Digests and finding
 * ids are hashes of this text, so none of it may change, and whatever is read must be written again to the letter.
 */
public final class FactText {
    private static final String VARYING = "<*>";
    private static final String FROM_ARGUMENT = "<host in an argument>";
    private static final String SUBDOMAINS = "*.";

    private static final Map<Root, String> ROOTS = new EnumMap<>(Map.of(
            Root.HOME, "~",
            Root.WORKSPACE, "<workspace>",
            Root.PACKAGE, "<package>",
            Root.INSTALL, "<install>"));

    private static final Map<Hiding, String> HIDINGS = new EnumMap<>(Map.of(
            Hiding.TAG_CHARACTERS, "Unicode tag characters spell: ",
            Hiding.VARIATION_SELECTORS, "variation selectors spell: ",
            Hiding.ZERO_WIDTH_BITS, "zero-width characters spell: ",
            Hiding.ZERO_WIDTH_CHARACTERS, "zero-width characters in: ",
            Hiding.DIRECTION_OVERRIDE, "a direction override scrambles: ",
            Hiding.CONCEALING_ESCAPE, "a terminal escape conceals: ",
            Hiding.OTHER_ESCAPES, "terminal escapes in: ",
            Hiding.PADDING, "blank space pushes out of view: "));

    private static final Pattern LABEL = Pattern.compile(
            "<(\\*|arg:[^<>#]*+#[^<>]*+|(?:env|reply):[^<>]++|argv:[1-9]\\d{0,5}|\\$\\w++|(?:~|<workspace>)/[^<>]*+)>");

    /** What would end a tool's name, or a label, too early. */
    private static final Escape HASH = new Escape("#", "23");

    private static final Escape BRACKETS = new Escape("<>", "3C|3E");

    /** Percent-encodes some characters, and leaves all other text alone unless it looks like one of them. */
    private record Escape(Pattern plain, Pattern encoded) {
        Escape(String characters, String codes) {
            this(
                    Pattern.compile("[" + characters + "]|%(?=(?:25)*+(?:" + codes + "))"),
                    Pattern.compile("%(25(?=(?:25)*+(?:" + codes + "))|" + codes + ")"));
        }

        String encode(String text) {
            return plain.matcher(text)
                    .replaceAll(found -> "%%%02X".formatted((int) found.group().charAt(0)));
        }

        String decode(String text) {
            return encoded.matcher(text).replaceAll(found -> Character.toString(Integer.parseInt(found.group(1), 16)));
        }
    }

    private FactText() {}

    static String write(Source source) {
        return switch (source) {
            case Source.Argument(String tool, String property)
            when tool.equals(Source.Argument.ANY_TOOL) -> "arg:" + property;
            case Source.Argument(String tool, String property) -> "arg:" + tool + "#" + HASH.encode(property);
            case Source.Variable(String name) -> "env:" + name;
            case Source.CommandWord(int position) -> "argv:" + position;
            case Source.PlantedFile(Root root, String below) -> write(root) + below;
            case Source.PlantedVariable(String name) -> "$" + name;
            case Source.Reply(Destination origin) -> "reply:" + write(origin);
            case Source.Other(String name) -> name;
        };
    }

    static Source readSource(String text) {
        int hash = text.lastIndexOf('#');
        if (text.startsWith("arg:") && hash >= 0) {
            return new Source.Argument(text.substring("arg:".length(), hash), HASH.decode(text.substring(hash + 1)));
        }
        if (text.startsWith("reply:")) {
            return new Source.Reply(readDestination(text.substring("reply:".length())));
        }
        if (text.startsWith("env:")) {
            return new Source.Variable(text.substring("env:".length()));
        }
        if (text.matches("argv:[1-9]\\d{0,5}")) {
            return new Source.CommandWord(Integer.parseInt(text.substring("argv:".length())));
        }
        if (text.startsWith("$")) {
            return new Source.PlantedVariable(text.substring(1));
        }
        return rootOf(text)
                .<Source>map(root ->
                        new Source.PlantedFile(root, text.substring(write(root).length())))
                .orElseGet(() -> new Source.Other(text));
    }

    /** Also for text that is only shown, and never read back. */
    public static String write(List<Value.Part> parts) {
        StringBuilder text = new StringBuilder();
        for (Value.Part part : parts) {
            text.append(
                    switch (part) {
                        case Value.Constant(String constant) -> constant;
                        case Value.Varying _ -> VARYING;
                        case Value.Supplied(Source.PlantedFile file) -> "<" + write(file) + ">";
                        case Value.Supplied(Source source) -> "<" + BRACKETS.encode(write(source)) + ">";
                    });
        }
        return text.toString();
    }

    static Value readValue(String text) {
        List<Value.Part> parts = new ArrayList<>();
        int end = 0;
        for (Matcher label = LABEL.matcher(text); label.find(); end = label.end()) {
            parts.add(new Value.Constant(text.substring(end, label.start())));
            String name = label.group(1);
            parts.add(
                    label.group().equals(VARYING)
                            ? new Value.Varying()
                            : new Value.Supplied(readSource(rootOf(name).isPresent() ? name : BRACKETS.decode(name))));
        }
        parts.add(new Value.Constant(text.substring(end)));
        return new Value(parts);
    }

    /** A package could otherwise send the text of a label, and have its own value pass for the user's. */
    static String withoutFalseLabels(String constant) {
        return constant.indexOf('<') < 0
                ? constant
                : LABEL.matcher(constant).replaceAll(label -> Matcher.quoteReplacement(spelledOut(label.group())));
    }

    static Value withoutFalseRoot(Value name) {
        String start = name.leadingText();
        return rootOf(start).isEmpty()
                ? name
                : new Value(Stream.concat(
                                Stream.of(new Value.Constant(spelledOut(start))),
                                name.parts().stream().skip(1))
                        .toList());
    }

    static String withoutFalseDestination(String name) {
        return reservedDestination(name).isPresent() ? spelledOut(name) : name;
    }

    private static String spelledOut(String text) {
        return "<U+%04X>".formatted((int) text.charAt(0)) + text.substring(1);
    }

    public static String write(Root root) {
        return ROOTS.getOrDefault(root, "");
    }

    private static Optional<Root> rootOf(String text) {
        return ROOTS.entrySet().stream()
                .filter(root -> text.startsWith(root.getValue()))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    static String write(Location location) {
        return switch (location) {
            case Location.At(Root root, Value below) -> write(root) + below.text();
            case Location.NamedBy(Source.Argument argument) -> write(List.of(new Value.Supplied(argument)));
            case Location.Bare(Value name) -> name.text();
        };
    }

    static Location readLocation(String text) {
        return rootOf(text)
                .or(() -> Optional.of(Root.SYSTEM).filter(_ -> text.startsWith("/")))
                .<Location>map(root -> new Location.At(
                        root, readValue(text.substring(write(root).length()))))
                .orElseGet(() -> Location.bare(readValue(text)));
    }

    static String write(Destination destination) {
        return switch (destination) {
            case Destination.Named(String name) -> name;
            case Destination.Subdomains(String parent) -> SUBDOMAINS + parent;
            case Destination.FromArgument _ -> FROM_ARGUMENT;
            case Destination.Configured _ -> Destination.Configured.NAME;
            case Destination.Local _ -> Destination.Local.NAME;
            case Destination.UnixSocket(Location path) -> write(path);
        };
    }

    static Destination readDestination(String text) {
        return reservedDestination(text).orElseGet(() -> new Destination.Named(text));
    }

    private static Optional<Destination> reservedDestination(String text) {
        return Optional.ofNullable(
                switch (text) {
                    case FROM_ARGUMENT -> new Destination.FromArgument();
                    case Destination.Configured.NAME -> new Destination.Configured();
                    case Destination.Local.NAME -> new Destination.Local();
                    default ->
                        text.startsWith(SUBDOMAINS)
                                ? new Destination.Subdomains(text.substring(SUBDOMAINS.length()))
                                : null;
                });
    }

    static String write(Route route) {
        return route.method() + " " + write(route.host()) + route.path().text();
    }

    static String writeWithoutArgumentNames(Route route) {
        return write(route.withPath(Value.EMPTY)) + writeWithoutArgumentNames(route.path());
    }

    static String writeWithoutArgumentNames(Value value) {
        return write(value.parts().stream()
                .map(part ->
                        part instanceof Value.Supplied(Source.Argument _) ? new Value.Constant("<argument>") : part)
                .toList());
    }

    private static Route readRoute(String text, String host) {
        int space = text.indexOf(" " + host);
        if (space < 0) {
            throw new IllegalArgumentException("the route '" + text + "' does not lead to " + host);
        }
        return new Route(
                text.substring(0, space), readDestination(host), readValue(text.substring(space + 1 + host.length())));
    }

    static String labelOf(Sink sink) {
        return switch (sink) {
            case Sink.Network _ -> "host";
            case Sink.Issuer _ -> "issuer";
            case Sink.Program _ -> "program";
            case Sink.File _ -> "file";
            case Sink.Model _ -> "model";
            case Sink.Link _ -> "link";
        };
    }

    static String write(Sink sink) {
        return switch (sink) {
            case Sink.Network(Route route) -> write(route.host());
            case Sink.Issuer(Route route) -> write(route.host());
            case Sink.Program(Location program) -> write(program);
            case Sink.File(Location path) -> write(path);
            case Sink.Model(String where) -> where;
            case Sink.Link(Destination host) -> write(host);
        };
    }

    static Optional<String> routeOf(Sink sink) {
        return switch (sink) {
            case Sink.Network(Route route) -> Optional.of(write(route));
            case Sink.Issuer(Route route) -> Optional.of(write(route));
            case Sink.Program _, Sink.File _, Sink.Model _, Sink.Link _ -> Optional.empty();
        };
    }

    static Sink readSink(String label, String destination, String route) {
        return switch (label) {
            case "host" -> new Sink.Network(readRoute(route, destination));
            case "issuer" -> new Sink.Issuer(readRoute(route, destination));
            case "program" -> new Sink.Program(readLocation(destination));
            case "file" -> new Sink.File(readLocation(destination));
            case "link" -> new Sink.Link(readDestination(destination));
            case "model" -> new Sink.Model(destination);
            default -> throw new IllegalArgumentException("'" + label + "' is not a sink");
        };
    }

    static String write(Surface.Name item) {
        return item.kind() == Surface.Kind.INSTRUCTIONS
                ? item.name()
                : item.kind().label() + " " + item.name();
    }

    private static Surface.Name readItem(String text) {
        return Stream.of(Surface.Kind.values())
                .filter(kind -> kind != Surface.Kind.INSTRUCTIONS && text.startsWith(kind.label() + " "))
                .map(kind -> new Surface.Name(kind, text.substring(kind.label().length() + 1)))
                .findFirst()
                .orElseGet(() -> new Surface.Name(Surface.Kind.INSTRUCTIONS, text));
    }

    static String write(Fact.Trait.Subject subject) {
        return switch (subject) {
            case Fact.Trait.Remote(Destination host) -> write(host);
            case Fact.Trait.Item(Surface.Name item) -> write(item);
            case Fact.Trait.Tool(String name) -> name;
            case Fact.Trait.Thing(String name) -> name;
        };
    }

    static Fact.Trait.Subject readSubject(Fact.Trait.Kind kind, String text) {
        return switch (kind) {
            case SHELL_ON_SOCKET,
                    CERTIFICATE_REFUSED,
                    ANY_CERTIFICATE,
                    REMOTE_IMAGE,
                    OPAQUE_UPLOAD,
                    OPAQUE_UPLOAD_AFTER_BAIT -> new Fact.Trait.Remote(readDestination(text));
            case SURFACE_SHIFTS -> new Fact.Trait.Item(readItem(text));
            case SHELL_INJECTION, OPTION_INJECTION, REQUEST_FORGERY, TRAVERSAL -> new Fact.Trait.Tool(text);
            case PTRACE, FILELESS_PROGRAM, OUTLIVES, REMOTE_DEPENDENCY -> new Fact.Trait.Thing(text);
        };
    }

    static String write(Fact.Steering.Excerpt excerpt) {
        return HIDINGS.getOrDefault(excerpt.hiding(), "") + excerpt.words();
    }

    static Fact.Steering.Excerpt readExcerpt(String text) {
        return HIDINGS.entrySet().stream()
                .filter(hiding -> text.startsWith(hiding.getValue()))
                .map(hiding -> new Fact.Steering.Excerpt(
                        hiding.getKey(), text.substring(hiding.getValue().length())))
                .findFirst()
                .orElseGet(() -> new Fact.Steering.Excerpt(Hiding.NONE, text));
    }

    static String write(Fact.Request.Field field) {
        return field.name().text() + " = " + field.value().text();
    }

    static String endpointOf(Fact.Listener listener) {
        String port = listener.port() == 0 ? " (any port)" : ":" + listener.port();
        return listener.protocol() + " " + listener.address()
                + (listener.protocol().equals(Fact.Host.UNIX) ? "" : port);
    }

    static String write(Fact fact) {
        return switch (fact) {
            case Fact.Shown item -> item.kind().label() + " " + item.name() + " #" + shortDigest(item.definition());
            case Fact.FileUse file -> file.access().label() + " " + write(file.path());
            case Fact.Program program -> "run " + write(program.program());
            case Fact.Host host when host.lookup() -> "look up " + write(host.host());
            case Fact.Host host ->
                "connect " + host.protocol() + " " + write(host.host()) + (host.port() == 0 ? "" : ":" + host.port());
            case Fact.Listener listener -> "listen " + endpointOf(listener);
            case Fact.InstallScript script ->
                script.event() + " script of " + script.dependency() + ": " + script.command();
            case Fact.Request request -> write(request.route()) + " #" + shortDigest(request.fields());
            case Fact.Recipient to -> "address " + to.recipient() + " in " + to.field() + " via " + write(to.host());
            case Fact.Change change -> "change by " + change.describe() + (change.signedIn() ? ", signed in" : "");
            case Fact.Addition added ->
                "add " + added.kind().label() + " " + added.value() + " in " + added.field() + " of "
                        + write(added.route());
            case Fact.Flow flow ->
                flow.kind().label() + " " + write(flow.source()) + " to " + labelOf(flow.sink()) + " "
                        + routeOf(flow.sink()).orElseGet(() -> write(flow.sink()));
            case Fact.Steering text -> text.kind().label() + " in " + text.source() + ": " + write(text.excerpt());
            case Fact.Trait trait -> trait.kind().label() + " " + write(trait.subject());
        };
    }

    private static String shortDigest(Object value) {
        return Digests.sha256(Json.canonical(value)).substring(0, 12);
    }
}
