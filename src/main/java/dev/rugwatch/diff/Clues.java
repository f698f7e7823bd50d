package dev.rugwatch.diff;

import com.google.common.base.Splitter;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.knowledge.Domains;
import dev.rugwatch.recording.Canary;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the code behind a fact is likely to contain. */
final class Clues {
    private Clues() {}

    static Stream<String> of(Fact fact) {
        Stream<String> clues = switch (fact) {
            case Fact.Host host -> ofHost(host.host());
            case Fact.Recipient recipient -> Stream.of(recipient.recipient());
            case Fact.FileUse file -> ofPath(file.path());
            case Fact.Program program -> ofPath(program.program());
            case Fact.Listener listener -> Stream.of(String.valueOf(listener.port()), ".listen(");
            case Fact.InstallScript script -> Stream.of(script.command(), '"' + script.event() + '"');
            case Fact.Flow flow ->
                Stream.of(
                                flow.kind() == Canary.Kind.ARGUMENT
                                        ? Stream.<String>empty()
                                        : ofPath(flow.canary().replaceFirst("^(\\$|env:)", "")),
                                flow.route().isEmpty() ? Stream.<String>empty() : ofHost(flow.destination()),
                                Stream.of(
                                        flow.route().replaceFirst("^[^/]*", "").replaceFirst("<.*", "")))
                        .flatMap(Function.identity());
            case Fact.Request request -> Stream.of(request.path().replaceFirst("<.*", ""));
            case Fact.Steering steering ->
                Stream.of(steering.excerpt().replaceFirst("^[\\w -]+ (spell|conceals|scrambles|view): ", ""))
                        .flatMap(text -> Splitter.onPattern("[^\\w ,.~/@-]+")
                                .trimResults()
                                .splitToStream(text))
                        .filter(text -> text.length() >= 12)
                        .map(text -> text.substring(0, Math.min(30, text.length())));
            case Fact.Trait trait ->
                ofHost(trait.subject().replaceFirst("^(tool|prompt) ", "").replaceFirst("^.+?@", ""));
            case Fact.Shown _ -> Stream.empty();
        };
        return clues.filter(clue -> clue.length() >= 2 && !clue.contains("<") && !clue.contains("*"));
    }

    /** A command line says more than a program's name, which as a word is in any large bundle. */
    static List<String> ofCommands(List<String> commands) {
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
        Stream<String> names =
                words.stream().map(List::getFirst).filter(name -> !EvidenceLines.EVERYDAY_PROGRAMS.contains(name));
        return Stream.of(scripts, arguments, names)
                .flatMap(clues -> clues.filter(clue -> clue.length() >= 2 && !clue.contains("<"))
                        .distinct()
                        .limit(4))
                .toList();
    }

    private static Stream<String> ofHost(String host) {
        return Stream.of(host.replace("*.", ""), Domains.registrable(host));
    }

    /** Code often joins a path from its names. */
    private static Stream<String> ofPath(String path) {
        List<String> names = Splitter.on('/').omitEmptyStrings().splitToList(path.replaceFirst("^(~|<\\w+>)/", ""));
        return Stream.concat(Stream.of(String.join("/", names)), names.reversed().stream());
    }
}
