package dev.rugwatch.mcp;

import com.github.curiousoddman.rgxgen.RgxGen;
import java.util.Comparator;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Matches and satisfies the regular expressions in a schema. They are the package's, so nothing here backtracks. */
final class Patterns {
    private static final Pattern LOOK_AROUND =
            Pattern.compile("\\(\\?<?[!=](?:[^()\\\\]|\\\\.|\\([^()]*\\)){0,200}+\\)");

    /** A count that multiplies others: that of a group, or one that follows no character of its own, as in `a{9}{9}`. */
    private static final Pattern OUTER_REPEAT = Pattern.compile("(?:[()|}?*+^$]|\\\\[AbBEQzZ])\\{");

    private Patterns() {}

    /** Look-arounds are taken to hold. */
    static boolean matches(String pattern, String text) {
        try {
            return small(pattern)
                    && com.google.re2j.Pattern.compile(withoutLookArounds(pattern))
                            .matcher(text)
                            .find();
        } catch (com.google.re2j.PatternSyntaxException e) {
            return false;
        }
    }

    static Optional<String> generate(String pattern, String hash, int shortest, int longest) {
        // An open repeat is tried at several lengths, until the whole fits its bounds.
        return IntStream.of(10, Math.max(1, shortest), 4, 1)
                .filter(_ -> small(pattern))
                .mapToObj(repeats -> generate(withoutLookArounds(pattern), hash, repeats))
                .flatMap(Optional::stream)
                .filter(text -> text.length() >= shortest && text.length() <= longest)
                .findFirst();
    }

    private static Optional<String> generate(String pattern, String hash, int repeats) {
        String bounded = pattern.replaceAll("(?<!\\\\)\\+(?![^\\[]*])", "{" + repeats + "}")
                .replaceAll("(?<!\\\\)\\*(?![^\\[]*])", "{2}")
                .replaceAll("(\\d),}", "$1}");
        if (!small(bounded) || bounded.matches("(?s).*\\(\\?<?!.*")) {
            return Optional.empty();
        }
        try {
            return Optional.of(RgxGen.parse(bounded).generate(new Random(hash.hashCode())));
        } catch (RuntimeException e) {
            return Optional.empty();
        }
    }

    private static String withoutLookArounds(String pattern) {
        return LOOK_AROUND.matcher(pattern).replaceAll("");
    }

    /** Whether it is short, and stays so with its counted repeats written out. */
    private static boolean small(String pattern) {
        return pattern.length() <= 1_000
                && Pattern.compile("(\\d+),?}")
                                .matcher(pattern)
                                .results()
                                .map(count -> Math.max(1, Double.parseDouble(count.group(1))))
                                .sorted(Comparator.reverseOrder())
                                .limit(1
                                        + OUTER_REPEAT
                                                .matcher(pattern)
                                                .results()
                                                .count())
                                .reduce(1.0, (one, other) -> one * other)
                        <= 100_000;
    }
}
