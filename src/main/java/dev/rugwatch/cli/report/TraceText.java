package dev.rugwatch.cli.report;

import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Level;
import dev.rugwatch.trace.Line;
import dev.rugwatch.trace.Summary;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** A trace's log and summary, for a person. */
public final class TraceText {
    private static final DateTimeFormatter CLOCK =
            DateTimeFormatter.ofPattern("HH:mm:ss.SSS").withZone(ZoneId.systemDefault());
    private static final int MOST_ROWS = 25;

    private TraceText() {}

    public static void print(Terminal out, Line line) {
        List<String> tools = line.tools();
        String during = tools == null
                ? ""
                : "["
                        + switch (tools.size()) {
                            case 0 -> "no call";
                            case 1 -> tools.getFirst();
                            default -> tools.size() + " calls in flight: " + String.join(", ", tools);
                        }
                        + "] ";
        out.line(CLOCK.format(line.time()) + " "
                + (line.level() == null ? "" : line.level().label() + " ") + during + line.program() + "(" + line.pid()
                + ") " + line.detail().text());
    }

    public static void print(Terminal out, Summary summary) {
        out.line("");
        Summary.Against against = summary.against();
        if (against == null) {
            section(out, "Commands", summary.commands());
            section(out, "Reads outside the project", summary.readsOutsideProject());
            section(out, "Hosts", summary.hosts());
            section(out, "Listeners", summary.listeners());
        } else {
            out.line(against.verdict().label().toUpperCase(Locale.ROOT) + "  against the manifest of "
                    + against.subject());
            for (Finding finding : against.findings()) {
                out.line(finding.level().label() + "  " + finding.headline());
                out.rows("    ", finding.evidence(), MOST_ROWS);
                if (finding.level().atLeast(Level.REVIEW)) {
                    out.line("    id: " + finding.id());
                }
            }
        }
        if (!summary.survivors().isEmpty()) {
            out.line("Still running: " + String.join(", ", summary.survivors()));
        }
        out.line("Lost events: " + summary.lostEvents());
        out.line("Inherited secrets: "
                + (summary.inheritedSecrets().isEmpty()
                        ? "none by the look of it"
                        : String.join(", ", summary.inheritedSecrets())));
        summary.doubts().forEach(doubt -> out.line("Not seen in full: " + doubt));
    }

    private static void section(Terminal out, String heading, List<Summary.Count> counts) {
        out.line(heading + (counts.isEmpty() ? ": none seen" : ""));
        out.rows(
                "    ",
                counts.stream()
                        .map(row -> row.text() + (row.count() > 1 ? "  [" + row.count() + " times]" : ""))
                        .toList(),
                MOST_ROWS);
    }
}
