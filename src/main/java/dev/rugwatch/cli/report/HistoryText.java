package dev.rugwatch.cli.report;

import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toList;

import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.History;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A history as text: a row for each release, then what each one was the first to do. */
public final class HistoryText {
    private static final String INDENT = "    ";
    private static final int MOST_ROWS = 25;
    /** The kinds that say most about what a release can reach come first. */
    private static final List<String> KINDS = List.of(
            "recipient",
            "steering",
            "trait",
            "host",
            "script",
            "program",
            "listener",
            "file",
            "surface",
            "request",
            "flow");

    private HistoryText() {}

    public static void print(Terminal out, History history) {
        int width = history.releases().stream()
                .mapToInt(entry -> entry.version().length())
                .max()
                .orElse(0);
        out.line(Terminal.Style.BOLD, history.subject().toString(), ", each release as it was released");
        out.line("");
        for (History.Entry entry : history.releases()) {
            Diff diff = entry.diff();
            Instant published = entry.publishedAt();
            out.line(
                    DiffText.styleOf(diff.verdict()),
                    "%-12s".formatted(diff.verdict().label()),
                    "  " + entry.version() + " ".repeat(width - entry.version().length() + 2)
                            + (published == null
                                    ? ""
                                    : published.atOffset(ZoneOffset.UTC).toLocalDate() + "  ")
                            + (diff.coverage().to().started()
                                    ? diff.coverage().toolsExercised() + " of "
                                            + diff.coverage().tools() + " tools exercised"
                                    : "did not start"));
            Stream<String> findings =
                    diff.findings().stream().map(finding -> finding.level().label() + ": " + finding.headline());
            Stream<String> doubts = diff.coverage().doubts().stream()
                    .map(doubt ->
                            "not seen in full: " + doubt.lines().findFirst().orElse(""));
            out.rows(INDENT, Stream.concat(findings, doubts).toList(), MOST_ROWS);
        }
        for (History.Entry entry : history.releases()) {
            Map<Boolean, List<String>> rows = history.behaviors().stream()
                    .filter(span -> span.first().equals(entry.version()))
                    .sorted(Comparator.comparingInt(span -> KINDS.indexOf(span.kind())))
                    .collect(partitioningBy(
                            span -> span.absentBefore() == null,
                            mapping(
                                    span -> span.behavior()
                                            + (span.goneIn() == null ? "" : "  [gone in " + span.goneIn() + "]"),
                                    toList())));
            rows.forEach((mayBeOlder, behaviors) -> {
                if (!behaviors.isEmpty()) {
                    out.line("");
                    out.line(
                            Terminal.Style.BOLD,
                            mayBeOlder ? "In " + entry.version() + " or before" : "First in " + entry.version(),
                            "");
                    out.rows(INDENT, behaviors, MOST_ROWS);
                }
            });
        }
    }
}
