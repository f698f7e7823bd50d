package dev.rugwatch.compare;

import static java.util.stream.Collectors.joining;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.rugwatch.model.PlainText;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Shows the change around one line of a file. */
final class Hunks {
    private static final int MOST_LINES_DIFFED = 4_000;
    private static final int CONTEXT = 3;
    private static final int WIDTH = 160;

    private Hunks() {}

    /** @param line an index into `after` */
    static String around(List<String> before, List<String> after, int line, String clue) {
        List<String> rows =
                before.size() + after.size() <= MOST_LINES_DIFFED ? unified(before, after) : marked(before, after);
        // Without the removed rows, the rows are the new file.
        int row = IntStream.range(0, rows.size())
                .filter(index -> !rows.get(index).startsWith("-"))
                .skip(line)
                .findFirst()
                .orElse(0);
        return rows.subList(Math.max(0, row - CONTEXT), Math.min(rows.size(), row + CONTEXT + 1)).stream()
                .map(text -> clip(text, clue))
                .collect(joining("\n"));
    }

    private static List<String> unified(List<String> before, List<String> after) {
        List<String> diff =
                UnifiedDiffUtils.generateUnifiedDiff("", "", before, DiffUtils.diff(before, after), MOST_LINES_DIFFED);
        int headerLines = 3;
        return diff.isEmpty() ? marked(before, after) : diff.subList(headerLines, diff.size());
    }

    /** A real diff of two large bundles would take minutes. */
    private static List<String> marked(List<String> before, List<String> after) {
        Set<String> old = new HashSet<>(before);
        return after.stream()
                .map(text -> (old.contains(text) ? " " : "+") + text)
                .toList();
    }

    /** A minified file is one line, of which only the part around the clue is of use. */
    private static String clip(String row, String clue) {
        int start = row.length() <= WIDTH ? 0 : Math.max(0, row.indexOf(clue) - WIDTH / 2);
        return PlainText.storable(
                start <= 1
                        ? PlainText.head(row, WIDTH)
                        : row.charAt(0) + "…" + PlainText.head(row.substring(start), WIDTH));
    }
}
