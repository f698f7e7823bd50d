package dev.rugwatch.trace;

import dev.rugwatch.model.Budget;
import dev.rugwatch.model.PlainText;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Counts lines that differ only in their numbers as one. */
final class LineCounts {
    private static final int MOST_ROWS = 5_000;
    private static final Pattern NUMBER = Pattern.compile("(?<![\\d.:])\\b\\d+\\b(?![.:]\\d)|\\p{XDigit}{8,}");

    private record Row(String text, int rank, int count) {}

    private final Map<String, Row> rows = new LinkedHashMap<>();
    private final Budget room = new Budget(MOST_ROWS, MOST_ROWS / 10);
    private int leftOut;

    /** @param rank the lowest comes first, and then the rarest */
    void add(String text, int rank) {
        String shown = PlainText.head(text, 500);
        String likeness = NUMBER.matcher(shown).replaceAll("#");
        if (rows.containsKey(likeness) || room.admits(1, () -> rank)) {
            rows.merge(likeness, new Row(shown, rank, 1), (row, _) -> new Row(row.text(), row.rank(), row.count() + 1));
        } else {
            leftOut++;
        }
    }

    List<Summary.Count> counts() {
        return Stream.concat(
                        rows.values().stream()
                                .sorted(Comparator.comparingInt(Row::rank).thenComparingInt(Row::count))
                                .map(row -> new Summary.Count(row.text(), row.count())),
                        Stream.of(new Summary.Count("others, which only the log names", leftOut))
                                .filter(_ -> leftOut > 0))
                .toList();
    }
}
