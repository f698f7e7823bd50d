package dev.rugwatch.audit;

import static java.util.Objects.requireNonNullElse;

import dev.rugwatch.knowledge.SecretNames;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ways in which a configuration refers to a value that is kept elsewhere. */
final class Placeholders {
    private static final Pattern VARIABLE = Pattern.compile(
            "\\$\\{(?:env:)?(\\w+)(?::-([^}]*))?}|\\{env:(\\w+)}|(?<!\\w)\\$([A-Z_][A-Z0-9_]*)\\b|%([A-Z_]{3}\\w*)%");
    private static final Pattern ANY =
            Pattern.compile(VARIABLE.pattern() + "|\\$\\{[^}]*}+|\\{file:[^}]*}|\\$\\([^)]*\\)");

    private Placeholders() {}

    static boolean within(String text) {
        return ANY.matcher(text).find();
    }

    /** Fills in those that have a value or a default. A secret is left out, since the result is shown. */
    static String expand(String text, Map<String, String> environment) {
        return VARIABLE.matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(IntStream.of(1, 3, 4, 5)
                        .mapToObj(match::group)
                        .filter(name -> name != null && !SecretNames.matches(name))
                        .flatMap(name -> Stream.ofNullable(environment.get(name)))
                        .findFirst()
                        .orElse(requireNonNullElse(match.group(2), match.group()))));
    }

    /** What the file itself holds of a value. */
    static String literalPart(String text) {
        return ANY.matcher(expand(text, Map.of())).replaceAll("");
    }
}
