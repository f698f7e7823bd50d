package dev.rugwatch.launch;

import com.google.common.base.Splitter;
import dev.rugwatch.model.PackageName;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds launch examples in a README. They are read by pattern, since many are fragments and not valid JSON. */
final class Readme {
    private static final int MOST_EXAMPLES = 200;
    private static final int LONGEST_ENTRY = 3_000;
    private static final String QUOTED = "\"([^\"\\n]{0,500})\"|'([^'\\n]{0,500})'";
    private static final Pattern COMMAND = Pattern.compile("(?m)(?:^|[\\s{,])\"?command\"?[ \\t]{0,20}[:=]");
    private static final Pattern LIST = Pattern.compile(
            "\\b(?:command|args)\"?[ \\t]{0,20}[:=]\\s{0,40}(?:\\[((?:\"[^\"\\n]{0,500}\"|[^\\]\"]{1,200}+){0,200}+)]|((?:-[ \\t][^\\n]{1,500}\\s{0,40}){1,40})|([^\\n,{}]{1,500}))");
    private static final Pattern WORD = Pattern.compile(QUOTED + "|([^\\s,]{1,500})");
    private static final Pattern VARIABLE =
            Pattern.compile("(?<![\\w$/{-])([A-Z][A-Z0-9_]{2,80})(?:\"?[ \\t]{0,20}:[ \\t]{0,20}|[ \\t]?=[ \\t]?)(?:"
                    + QUOTED + "|([^\\s,\"']{1,500}))");
    private static final Pattern LAUNCHER = Pattern.compile("(.*/)?(npx|bunx|dlx|uvx|pipx|exec|run|x)(\\.cmd|\\.exe)?");
    private static final Pattern FLAG_WITH_VALUE =
            Pattern.compile("--(with|python|directory|project|index|index-url|registry)");
    private static final Pattern FLAG_WITH_PACKAGE = Pattern.compile("--(from|package|spec)|-p");

    private final PackageName name;

    Readme(PackageName name) {
        this.name = name;
    }

    List<Example> examples(String text) {
        // Splitting at every fence yields the prose too, which does no harm and covers indented blocks.
        return Splitter.onPattern("(?m)^[ \\t>]{0,20}(```|~~~).*$")
                .splitToStream(text.replace("\r", ""))
                .flatMap(block -> COMMAND.matcher(block).find() ? configurations(block) : commandLines(block))
                .limit(MOST_EXAMPLES)
                .toList();
    }

    private Stream<Example> configurations(String block) {
        return COMMAND.matcher(block).results().limit(20).flatMap(command -> {
            String entry = entryAround(block, command.end()).replaceAll("(?m)(^|\\s)//\\s.*$", "");
            List<String> words = LIST.matcher(entry)
                    .results()
                    .limit(2)
                    .flatMap(Readme::wordsOfList)
                    .toList();
            List<Example.Variable> variables = variables(entry);
            return published(words, Example.Source.CLIENT_CONFIGURATION, variables)
                    .or(() -> local(words, variables))
                    .stream();
        });
    }

    /** The innermost braces around a position, or else all that is near it. */
    private static String entryAround(String block, int position) {
        int first = Math.max(0, position - LONGEST_ENTRY);
        int start = position - 1;
        for (int depth = 0; start >= first && (block.charAt(start) != '{' || depth-- > 0); start--) {
            depth += block.charAt(start) == '}' ? 1 : 0;
        }
        int last = Math.min(block.length(), position + LONGEST_ENTRY);
        int end = position;
        for (int depth = 0; end < last && (block.charAt(end) != '}' || depth-- > 0); end++) {
            depth += block.charAt(end) == '{' ? 1 : 0;
        }
        return block.substring(Math.max(first, start), end);
    }

    private static Stream<String> wordsOfList(MatchResult list) {
        if (list.group(1) != null) {
            return words(list.group(1));
        }
        return list.group(2) != null
                ? words(list.group(2).replaceAll("(?m)^\\s*-[ \\t]", ""))
                : words(list.group(3).strip().replaceAll("^[\"']|[\"']$", ""));
    }

    private static Stream<String> words(String text) {
        return WORD.matcher(text).results().map(word -> firstGroup(word, 1));
    }

    private static String firstGroup(MatchResult match, int from) {
        return IntStream.rangeClosed(from, match.groupCount())
                .mapToObj(match::group)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("");
    }

    private static List<Example.Variable> variables(String text) {
        return VARIABLE.matcher(text)
                .results()
                .limit(40)
                .map(match -> Example.Variable.shown(match.group(1), firstGroup(match, 2)))
                .toList();
    }

    private Stream<Example> commandLines(String block) {
        List<Example.Variable> variables = block.length() > LONGEST_ENTRY ? List.of() : variables(block);
        return block.replace("\\\n", " ")
                .lines()
                .filter(line -> line.length() < 1_000 && line.contains(name.unscoped()))
                .flatMap(line -> published(
                        words(line.replaceFirst("^\\s*\\$ ", "").replaceFirst("\\s[#|&>].*", ""))
                                .toList(),
                        Example.Source.COMMAND_LINE,
                        variables)
                        .stream());
    }

    /** A command that runs the package from its registry, or by the name of its program. */
    private Optional<Example> published(List<String> line, Example.Source source, List<Example.Variable> variables) {
        List<String> words = line.stream()
                .flatMap(word -> word.matches("--(from|package|spec)=.*")
                        ? Splitter.on('=').limit(2).splitToStream(word)
                        : Stream.of(word))
                .toList();
        boolean expected = true;
        for (int index = 0; index < words.size(); index++) {
            String word = words.get(index);
            if (expected && namesPackage(word)) {
                List<String> rest = words.subList(index + 1, words.size());
                if (index == 0
                        || !FLAG_WITH_PACKAGE.matcher(words.get(index - 1)).matches()) {
                    return Optional.of(new Example(source, null, extrasIn(word), rest, variables));
                }
                List<String> command =
                        rest.stream().dropWhile(flag -> flag.startsWith("-")).toList();
                return command.stream()
                        .findFirst()
                        .map(bin -> new Example(
                                source, bin, extrasIn(word), command.subList(1, command.size()), variables));
            }
            index += FLAG_WITH_VALUE.matcher(word).matches() ? 1 : 0;
            expected = LAUNCHER.matcher(word).matches() || (expected && word.matches("-.*|\\w+=.*"));
        }
        return Optional.empty();
    }

    private boolean namesPackage(String word) {
        String bare = word.replaceFirst("(?<=.)[@\\[=><~].*", "");
        return bare.equals(name.unscoped())
                || (PackageName.valid(name.ecosystem(), bare) && new PackageName(name.ecosystem(), bare).equals(name));
    }

    private static List<String> extrasIn(String word) {
        return word.contains("[")
                ? Splitter.on(',').trimResults().splitToList(word.replaceAll(".*\\[|].*", ""))
                : List.of();
    }

    /** A command that runs a checkout or a container. One that fetches another package shows nothing of this one. */
    private static Optional<Example> local(List<String> words, List<Example.Variable> variables) {
        if (words.stream().anyMatch(word -> word.matches("(.*/)?(npx|bunx|uvx|dlx)(\\.cmd)?"))
                && words.stream().noneMatch(word -> word.startsWith("git+"))) {
            return Optional.empty();
        }
        List<String> arguments = IntStream.range(1, words.size())
                .filter(index -> words.get(index).matches(".*\\.([cm]?js|ts|py)")
                        || words.get(index - 1).equals("-m"))
                .mapToObj(index -> words.subList(index + 1, words.size()))
                .findFirst()
                .orElse(List.of());
        return Optional.of(new Example(Example.Source.OTHER_CONFIGURATION, null, List.of(), arguments, variables));
    }
}
