package dev.rugwatch.trace;

import dev.rugwatch.audit.Secrets;
import dev.rugwatch.extract.text.EncodedSecrets;
import dev.rugwatch.fact.Source;
import dev.rugwatch.fact.Value;
import dev.rugwatch.recording.Canary;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Keeps the values of secrets out of the log: those that the server inherited, and whatever looks like one in a command. */
final class Redactor {
    private static final String HIDDEN = "<secret>";
    private static final int SHORTEST_FOLLOWED = 6;
    private static final int MOST_LEARNT = 500;

    /** A name and then its value, as in `--token x`, `KEY=x`, `"key": "x"`, `Authorization: Bearer x` and `?key=x`. */
    private static final Pattern NAMED = Pattern.compile(
            "(?<![\\w-])(?=(--?[A-Za-z][\\w-]{0,60}+(?= +[^\\s-])|[\\w-]{1,60}+(?=[\"']?[=:](?!//)))[\"']?[=: ] *+(?:\"([^\"]*+)|'([^']*+)|(?:(?i:bearer|basic|token) +)?([^\\s\"'&;]++)))");

    /** Passwords that have no name: in an address, after `-u user:`, and after `-p` of some clients. */
    private static final Pattern UNNAMED = Pattern.compile(
            "://[^/@:\\s]*+:([^/\\s]+)@|(?:^| )(?:-u|--user)[ =]?[^\\s:]*+:(\\S++)|\\b(?:mysql|mariadb|sshpass|mongosh)\\w*+ [^|;&]{0,300}?(?<= )-p ?(\\S++)|(?i:bearer) ([\\w.~+/=-]{6,}+)");

    /** A header's value runs to the end of its argument or its quotes. */
    private static final Pattern HEADER =
            Pattern.compile("(?:^|[\"'=])([\\w-]{1,60}+): *+(?:(?i:bearer|basic|token) ++)?([^\"'\\n]++)");

    private static final Pattern WORD = Pattern.compile("[\\w.~+-]{16,}+");

    private final SortedSet<String> inherited = new TreeSet<>();
    private final Map<String, Source> labels =
            new TreeMap<>(Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    void inherit(Map<String, String> environment) {
        environment.forEach((name, value) -> {
            if (Secrets.holds(name, value)) {
                inherited.add(name);
                Stream.concat(Stream.of(value), value.lines())
                        .forEach(part -> follow(part.strip(), new Source.Variable(name)));
                secretsIn(value).forEach(part -> follow(part, new Source.Variable(name)));
            }
        });
    }

    List<String> inherited() {
        return List.copyOf(inherited);
    }

    private void follow(String value, Source source) {
        if (value.length() >= SHORTEST_FOLLOWED && labels.size() < MOST_LEARNT) {
            labels.putIfAbsent(value, source);
        }
    }

    private static Stream<String> secretsIn(String text) {
        return Stream.of(
                        NAMED.matcher(text)
                                .results()
                                .flatMap(pair -> groups(pair).skip(1).filter(value -> isSecret(pair.group(1), value))),
                        UNNAMED.matcher(text).results().flatMap(Redactor::groups),
                        WORD.matcher(text).results().map(MatchResult::group).filter(word -> Secrets.holds("", word)))
                .flatMap(Function.identity());
    }

    /** The value alone may hold a secret further in, which is found by itself. */
    private static boolean isSecret(String name, String value) {
        return Secrets.holds(name, "probe") && !value.isEmpty() && !value.matches("\\$\\{?\\w+}?");
    }

    private static Stream<String> groups(MatchResult match) {
        return IntStream.rangeClosed(1, match.groupCount())
                .mapToObj(match::group)
                .filter(Objects::nonNull);
    }

    void followSecretsIn(List<String> arguments) {
        secretsIn(arguments).forEach(value -> follow(value, new Source.Other("secret")));
    }

    /** What is hidden here is not followed, or a server could have any text hidden by calling it a secret once. */
    List<String> command(List<String> arguments) {
        Set<String> found = secretsIn(arguments);
        return arguments.stream()
                .map(word -> found.stream().reduce(path(word), Redactor::hide))
                .map(this::name)
                .toList();
    }

    private static Set<String> secretsIn(List<String> arguments) {
        Set<String> found = new TreeSet<>(
                Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));
        secretsIn(String.join(" ", arguments)).forEach(found::add);
        // A value that is an argument of its own may have spaces in it.
        for (int index = 1; index < arguments.size(); index++) {
            String word = arguments.get(index);
            String before = arguments.get(index - 1);
            if (before.matches("--?[\\w-]+") && !word.startsWith("-") && isSecret(before, word)) {
                found.add(word);
            } else if (word.matches("(?s)[\\w-]+=.+") && isSecret(word.substring(0, word.indexOf('=')), word)) {
                found.add(word.substring(word.indexOf('=') + 1));
            }
            HEADER.matcher(word)
                    .results()
                    .filter(header -> isSecret(header.group(1), header.group(2)))
                    .forEach(header -> found.add(header.group(2)));
        }
        return found;
    }

    /** A short value is hidden only where it stands alone. */
    private static String hide(String text, String value) {
        return text.replaceAll("(?:(?<=^-p| -p)|(?<![\\w<]))" + Pattern.quote(value) + "(?![\\w>])", HIDDEN);
    }

    String path(String text) {
        String result = text;
        for (Map.Entry<String, Source> secret : labels.entrySet()) {
            result = result.replace(
                    secret.getKey(), Value.supplied(List.of(secret.getValue())).text());
        }
        return result;
    }

    /** Also looks through changes of case and encodings, as in a DNS name. */
    String name(String text) {
        return new EncodedSecrets(labels.entrySet().stream()
                        .map(secret -> new Canary(Source.Kind.CREDENTIAL, secret.getValue(), secret.getKey()))
                        .toList())
                .labelledIn(path(text));
    }
}
