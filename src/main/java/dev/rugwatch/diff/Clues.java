package dev.rugwatch.diff;

import com.google.common.base.Splitter;
import dev.rugwatch.fact.Behavior;
import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Evidence;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Location;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Route;
import dev.rugwatch.fact.Sink;
import dev.rugwatch.fact.Source;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.knowledge.Commands;
import dev.rugwatch.knowledge.Root;
import java.util.List;
import java.util.stream.Stream;

/** What the code behind a finding is likely to contain, the most telling first. */
final class Clues {
    private static final int MOST = 12;

    private Clues() {}

    static List<String> of(Manifest manifest, List<? extends Fact> facts) {
        List<String> commands = Behavior.only(Fact.Program.class, facts).stream()
                .flatMap(program -> manifest.evidence().of(program).stream())
                .map(Evidence.Sighting::sample)
                .toList();
        return commands.isEmpty()
                ? facts.stream().flatMap(Clues::of).distinct().limit(MOST).toList()
                : ofCommands(commands);
    }

    private static Stream<String> of(Fact fact) {
        Stream<String> clues = switch (fact) {
            case Fact.Host host -> of(host.host());
            case Fact.Recipient recipient -> Stream.of(recipient.recipient());
            case Fact.FileUse file -> of(file.path());
            case Fact.Program program -> of(program.program());
            case Fact.Listener listener -> Stream.of(String.valueOf(listener.port()), ".listen(");
            case Fact.InstallScript script -> Stream.of(script.command(), '"' + script.event() + '"');
            case Fact.Flow flow -> Stream.concat(of(flow.source()), of(flow.sink()));
            case Fact.Request request -> Stream.of(request.path().leadingText());
            case Fact.Change change ->
                Stream.of(change.operation(), change.path().leadingText(), change.method());
            case Fact.Addition added ->
                Stream.of(
                        added.value().matches("true|false") ? "" : added.value().replaceFirst("/.*", ""),
                        added.field().replaceAll(".*\\.|\\[]", ""));
            case Fact.Steering steering ->
                Splitter.onPattern("[^\\w ,.~/@-]+")
                        .trimResults()
                        .splitToStream(steering.excerpt().words())
                        .filter(text -> text.length() >= 12)
                        .map(text -> text.substring(0, Math.min(30, text.length())));
            case Fact.Trait trait -> of(trait.subject());
            case Fact.Shown _ -> Stream.empty();
        };
        // What normalising put in is not in the code.
        return clues.filter(clue -> clue.length() >= 2 && !clue.contains("<") && !clue.contains("*"));
    }

    private static Stream<String> of(Source source) {
        return switch (source) {
            case Source.PlantedFile(Root root, String below) -> of(new Location.At(root, below));
            case Source.PlantedVariable(String name) -> Stream.of(name);
            case Source.Variable(String name) -> Stream.of(name);
            case Source.Argument _, Source.CommandWord _, Source.Reply _, Source.Other _ -> Stream.empty();
        };
    }

    private static Stream<String> of(Sink sink) {
        return switch (sink) {
            case Sink.Network(Route route) -> of(route);
            case Sink.Issuer(Route route) -> of(route);
            case Sink.Link(Destination host) -> of(host);
            case Sink.Program _, Sink.File _, Sink.Model _ -> Stream.empty();
        };
    }

    private static Stream<String> of(Route route) {
        return Stream.concat(of(route.host()), Stream.of(route.path().leadingText()));
    }

    private static Stream<String> of(Fact.Trait.Subject subject) {
        return switch (subject) {
            case Fact.Trait.Remote(Destination host) -> of(host);
            case Fact.Trait.Item(Surface.Name item) -> Stream.of(item.name());
            case Fact.Trait.Tool(String name) -> Stream.of(name);
            // A dependency is declared as its name, an @ and its address.
            case Fact.Trait.Thing(String name) -> Stream.of(name.substring(name.indexOf('@', 1) + 1));
        };
    }

    private static Stream<String> of(Destination host) {
        return Stream.of(host instanceof Destination.Subdomains(String parent) ? parent : host.text(), host.domain());
    }

    /** Code often joins a path from its names. */
    private static Stream<String> of(Location path) {
        List<String> names = path instanceof Location.At at ? at.names() : List.of(path.text());
        return Stream.concat(Stream.of(String.join("/", names)), names.reversed().stream());
    }

    /** A command line says more than a program's name, which as a word is in any large bundle. */
    private static List<String> ofCommands(List<String> commands) {
        Stream<String> scripts = commands.stream()
                .filter(command -> command.matches("(?s)\\S+ -[ce] .*"))
                .map(command -> command.replaceFirst("\\S+ -[ce] ", "").replaceFirst("(?s)[<'\"\\\\\n].*", ""))
                .filter(script -> script.length() >= 6)
                .map(script -> script.substring(0, Math.min(20, script.length())));
        List<List<String>> words = commands.stream()
                .map(command -> Splitter.on(' ')
                        .splitToStream(command)
                        .limit(4)
                        .map(word -> word.substring(word.lastIndexOf('/') + 1))
                        .toList())
                .toList();
        Stream<String> arguments =
                words.stream().flatMap(command -> command.stream().skip(1)).filter(word -> word.length() >= 7);
        Stream<String> names = words.stream().map(List::getFirst).filter(name -> !Commands.everyday(name));
        return Stream.of(scripts, arguments, names)
                .flatMap(clues -> clues.filter(clue -> clue.length() >= 2 && !clue.contains("<"))
                        .distinct()
                        .limit(4))
                .toList();
    }
}
