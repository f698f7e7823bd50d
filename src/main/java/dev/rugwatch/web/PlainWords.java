package dev.rugwatch.web;

import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Location;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Route;
import dev.rugwatch.fact.Sink;
import dev.rugwatch.fact.Source;
import dev.rugwatch.knowledge.Root;
import dev.rugwatch.profile.StandIns;
import jakarta.ws.rs.DELETE;
import java.util.List;

/** Says what a release does, for people who have not read the manual. */
record PlainWords(StandIns standIns) {
    static PlainWords of(Manifest manifest) {
        return new PlainWords(new StandIns(manifest));
    }

    String say(Fact fact) {
        return switch (fact) {
            case Fact.Host host -> "contact " + standIns.describe(host.host());
            case Fact.FileUse file -> verb(file.access()) + " " + say(file.path());
            case Fact.Request request ->
                request.route().text() + (standIns.has(request.host()) ? " (a stand-in for your own host)" : "");
            case Fact.Flow flow -> "pass " + what(flow) + " to " + where(flow.sink());
            default -> fact.text();
        };
    }

    private static String say(Location path) {
        if (!(path instanceof Location.At at)) {
            return path.describe();
        }
        List<String> names =
                at.exact() ? at.names() : at.names().subList(0, at.names().size() - 1);
        String below = String.join("/", names);
        String place = switch (at.root()) {
            case HOME -> "~/" + below;
            case SYSTEM -> "/" + below;
            case WORKSPACE -> within(below, "your project");
            case PACKAGE -> within(below, "its own folder");
            case INSTALL -> within(below, "its installation");
        };
        return at.exact()
                ? place
                : (at.names().getLast().equals(Location.TEMPORARY) ? "a temporary file in " : "files in ") + place;
    }

    private static String within(String path, String folder) {
        return path.isEmpty() ? folder : path + " of " + folder;
    }

    private static String verb(Fact.FileUse.Access access) {
        return switch (access) {
            case MKDIR -> "create";
            case CHMOD -> "change the permissions of";
            case MAKE_EXECUTABLE -> "make executable";
            case READ, LIST, WRITE, DELETE, DESTROY -> access.label();
        };
    }

    private static String what(Fact.Flow flow) {
        return switch (flow.source()) {
            case Source.Argument argument ->
                argument.equals(Source.Argument.ANY) ? "the tools' arguments" : "the arguments of " + argument.tool();
            case Source.Variable(String name) -> "its setting " + name;
            case Source.CommandWord(int position) -> "word " + position + " of its command line";
            case Source.PlantedVariable(String name) -> "your variable " + name;
            case Source.PlantedFile(Root root, String below) -> "what is in " + say(new Location.At(root, below));
            case Source.Reply(Destination origin) -> "the replies of " + origin.text();
            case Source.Other(String name) -> name;
        };
    }

    private String where(Sink sink) {
        return switch (sink) {
            case Sink.Network(Route route) -> standIns.describe(route.host());
            case Sink.Issuer(Route route) -> standIns.describe(route.host()) + ", to sign in";
            case Sink.Program(Location program) -> "the program " + program.describe();
            case Sink.File(Location path) -> say(path);
            case Sink.Model(String where) -> "the model, in " + where;
            case Sink.Link(Destination host) -> "a link to " + standIns.describe(host);
        };
    }
}
