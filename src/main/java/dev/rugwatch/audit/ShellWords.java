package dev.rugwatch.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a command line that was written as one text. A backslash is left alone, since Windows paths have them. */
final class ShellWords {
    private static final Pattern WORD =
            Pattern.compile("[;&|\\n]++|(?:\\$\\{[^}]*+}|\"[^\"]*+\"|'[^']*+'|>&|[^\\s;&|])++");
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");
    private static final Pattern PATH_WITH_SPACES = Pattern.compile(
            "(?is)((?:[a-z]:|[/~$%\\\\])(?:(?! -).){0,300}?[\\\\/](?:npx|npm|pnpm|yarn|bunx?|deno|uvx?|pipx|docker|node)(?:\\.\\w{3})?)(\\s.*|)");

    private ShellWords() {}

    static List<Node.Text> ofCommand(Node.Text command) {
        Matcher path = PATH_WITH_SPACES.matcher(command.value());
        return split(
                path.matches() ? new Node.Text('"' + path.group(1) + '"' + path.group(2), command.offset()) : command);
    }

    static List<Node.Text> split(Node.Text line) {
        return WORD.matcher(line.value())
                .results()
                .map(word -> new Node.Text(QUOTED.matcher(word.group()).replaceAll("$1$2"), line.offset()))
                .toList();
    }

    /** The simple commands of a list or a pipeline. */
    static List<List<Node.Text>> commands(List<Node.Text> words) {
        List<List<Node.Text>> commands = new ArrayList<>(List.of(new ArrayList<>()));
        for (Node.Text word : words) {
            if (word.value().matches("[;&|\\n]+")) {
                commands.add(new ArrayList<>());
            } else {
                commands.getLast().add(word);
            }
        }
        commands.removeIf(List::isEmpty);
        return commands;
    }

    /** `C:\nodejs\NPX.cmd` is `npx`. */
    static String programOf(Node.Text word) {
        String path = word.value().strip().replace('\\', '/');
        return path.substring(path.lastIndexOf('/') + 1)
                .toLowerCase(Locale.ROOT)
                .replaceFirst("\\.(cmd|exe|bat|ps1)$", "");
    }
}
