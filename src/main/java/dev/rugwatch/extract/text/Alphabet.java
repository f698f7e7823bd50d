package dev.rugwatch.extract.text;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds runs of one encoding's symbols. Every byte that a scan saw passes here many times, so it uses tables. */
final class Alphabet {
    private final CharMatcher symbols;
    private final CharMatcher symbolsOrBreaks;
    private final int shortest;

    /**
     * @param symbols as between the brackets of a pattern
     * @param breaks what may come between symbols, in the same form
     */
    Alphabet(String symbols, String breaks, int shortest) {
        this.symbols = table("[" + symbols + "]");
        symbolsOrBreaks = breaks.isEmpty() ? this.symbols : table("[" + symbols + "]|[" + breaks + "]");
        this.shortest = shortest;
    }

    private static CharMatcher table(String pattern) {
        return CharMatcher.anyOf(IntStream.range(0, 128)
                        .mapToObj(Character::toString)
                        .filter(Pattern.compile(pattern).asMatchPredicate())
                        .collect(joining()))
                .precomputed();
    }

    /** Each begins with a symbol and is as long as it can be. */
    Stream<String> runsIn(String text) {
        return Stream.iterate(next(text, 0), span -> span.start() >= 0, span -> next(text, span.end()))
                .map(span -> text.substring(span.start(), span.end()));
    }

    private record Span(int start, int end) {}

    private Span next(String text, int from) {
        for (int start = symbols.indexIn(text, from), end; start >= 0; start = symbols.indexIn(text, end)) {
            end = start + 1;
            while (end < text.length() && symbolsOrBreaks.matches(text.charAt(end))) {
                end++;
            }
            if (end - start >= shortest) {
                return new Span(start, end);
            }
        }
        return new Span(-1, -1);
    }

    String symbolsOf(String run) {
        return symbols.retainFrom(run);
    }
}
