package dev.rugwatch.mcp;

import com.github.curiousoddman.rgxgen.RgxGen;
import java.util.Comparator;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Matches and satisfies the regular expressions in a schema. */
final class Patterns {
    private Patterns() {}

    /** The pattern is the package's, so matching gets a budget of steps. */
    static boolean matches(String pattern, String text) {
        try {
            return Pattern.compile(pattern)
                    .matcher(new Budgeted(text, new AtomicInteger(100_000)))
                    .find();
        } catch (IllegalArgumentException | StackOverflowError e) {
            return false;
        }
    }

    private record Budgeted(String text, AtomicInteger steps) implements CharSequence {
        @Override
        public char charAt(int index) {
            if (steps.decrementAndGet() < 0) {
                throw new IllegalArgumentException("the pattern takes too long");
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return new Budgeted(text.substring(start, end), steps);
        }

        @Override
        public String toString() {
            return text;
        }
    }

    static Optional<String> generate(String pattern, String hash, int shortest, int longest) {
        // An open repeat is tried at several lengths, until the whole fits its bounds.
        return IntStream.of(10, Math.max(1, shortest), 4, 1)
                .mapToObj(repeats -> generate(pattern, hash, repeats))
                .flatMap(Optional::stream)
                .filter(text -> text.length() >= shortest && text.length() <= longest)
                .findFirst();
    }

    private static Optional<String> generate(String pattern, String hash, int repeats) {
        String bounded = pattern.replaceAll("(?<!\\\\)\\+(?![^\\[]*])", "{" + repeats + "}")
                .replaceAll("(?<!\\\\)\\*(?![^\\[]*])", "{2}")
                .replaceAll("(\\d),}", "$1}");
        double longest = Pattern.compile("(\\d+),?}")
                .matcher(bounded)
                .results()
                .mapToDouble(count -> Math.max(1, Double.parseDouble(count.group(1))))
                .boxed()
                .sorted(Comparator.reverseOrder())
                .limit(bounded.split("\\)\\{", -1).length)
                .reduce(1.0, (one, other) -> one * other);
        if (pattern.length() > 500 || longest > 100_000 || pattern.contains("(?!") || pattern.contains("(?<!")) {
            return Optional.empty();
        }
        try {
            return Optional.of(RgxGen.parse(bounded).generate(new Random(hash.hashCode())))
                    .filter(text -> text.length() <= StringMaker.LONGEST);
        } catch (RuntimeException e) {
            return Optional.empty();
        }
    }
}
