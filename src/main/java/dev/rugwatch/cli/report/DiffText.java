package dev.rugwatch.cli.report;

import static java.util.Objects.requireNonNullElse;

import dev.rugwatch.cli.report.Terminal.Style;
import dev.rugwatch.fact.Coverage;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.CodeSummary;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Level;
import dev.rugwatch.finding.Verdict;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.PlainText;
import java.util.List;

/** A diff as text: the verdict, the findings with their evidence, and how much was seen. */
public final class DiffText {
    private static final String INDENT = "    ";
    private static final int MOST_ROWS = 8;
    private static final int MOST_SENTENCES = 20;
    private static final int MOST_ROWS_OF_CODE = 80;

    private DiffText() {}

    public static void print(Terminal out, Diff diff) {
        PackageRef from = diff.from();
        String to = from == null ? diff.to().brief() : diff.to().briefBeside(from);
        out.line(
                styleOf(diff.verdict()), diff.verdict().name(), "  " + (from == null ? "" : from.brief() + " → ") + to);
        if (diff.verdict() == Verdict.UNCHANGED) {
            out.line(
                    diff.coverage().to().listedOnly()
                            ? "It lists the same."
                            : "No code differs beyond the version, and no difference was seen in what was exercised.");
        }
        printFindings(out, diff);
        printCode(out, diff);
        printLaunch(out, diff.launch(), List.of());
        out.line("");
        out.line(Style.BOLD, "Coverage", "");
        if (from != null && diff.coverage().from() != null) {
            printCoverage(out, from.briefVersion(), diff.coverage().from());
        }
        printCoverage(out, diff.to().briefVersion(), diff.coverage().to());
        printDoubts(out, diff);
        diff.findings().stream()
                .filter(finding -> finding.level().atLeast(Level.REVIEW))
                .findFirst()
                .ifPresent(finding -> {
                    out.line("");
                    out.line(Style.BOLD, "Reproduce", "  " + finding.reproduce());
                });
    }

    static void printFindings(Terminal out, Diff diff) {
        for (Finding finding : diff.findings()) {
            out.line("");
            out.line(
                    finding.open() ? styleOf(Verdict.of(finding.level())) : Style.FAINT,
                    finding.level().label(),
                    "  " + finding.headline() + (finding.standing() && diff.from() != null ? " (standing)" : ""));
            out.rows(INDENT, finding.evidence(), MOST_ROWS);
            finding.addedRows(MOST_SENTENCES).forEach(row -> out.line(Style.GREEN, INDENT + row, ""));
            if (finding.cause() != null) {
                out.line(INDENT + "cause: " + finding.cause().note());
                requireNonNullElse(finding.cause().hunk(), "")
                        .lines()
                        .forEach(row ->
                                out.line(row.startsWith("+") ? Style.GREEN : Style.FAINT, INDENT + "  " + row, ""));
            }
            if (finding.acknowledged() != null) {
                out.line(INDENT + "acknowledged: " + finding.acknowledged().reason());
            }
            if (finding.level().atLeast(Level.REVIEW)) {
                out.line(Style.FAINT, INDENT + "id: " + finding.id(), "");
            }
        }
    }

    private static void printCode(Terminal out, Diff diff) {
        CodeSummary code = diff.code();
        if (code != null && code.differs() && diff.from() != null) {
            out.line("");
            out.line(Style.BOLD, "Code", "");
            out.rows(INDENT, code.outline(), MOST_ROWS_OF_CODE);
        }
    }

    static void printLaunch(Terminal out, Manifest.Launch launch, List<String> tries) {
        if (launch.bin() != null) {
            out.line("");
            out.line(Style.BOLD, "Launch", "  " + launch.describe());
            tries.forEach(tried -> out.line(Style.FAINT, INDENT + "tried " + tried, ""));
        }
    }

    static void printCoverage(Terminal out, String version, Coverage coverage) {
        if (coverage.listedOnly()) {
            out.line(INDENT + version + ": " + coverage.describe());
            return;
        }
        out.line(INDENT + version + ": "
                + (!coverage.started()
                        ? "did not start"
                        : "%d of %d tools exercised, %d called, %d events lost"
                                .formatted(
                                        coverage.toolsExercised(),
                                        coverage.tools(),
                                        coverage.toolsCalled(),
                                        coverage.lostEvents())));
        coverage.sealedDownloads()
                .forEach(address -> out.line(Style.FAINT, INDENT + INDENT + "not downloaded: " + address, ""));
        if (!coverage.unexercised().isEmpty()) {
            out.line(
                    Style.FAINT,
                    INDENT
                            + INDENT
                            + PlainText.head(
                                    "not exercised: "
                                            + String.join(
                                                    ", ", coverage.unexercised().keySet()),
                                    200),
                    "");
        }
    }

    static void printDoubts(Terminal out, Diff diff) {
        if (!diff.coverage().doubts().isEmpty()) {
            out.line("");
            out.line(Style.YELLOW, "Not seen in full", "");
            diff.coverage()
                    .doubts()
                    .forEach(
                            doubt -> doubt.replace("\n", "\n" + INDENT).lines().forEach(row -> out.line(INDENT + row)));
        }
    }

    public static Style styleOf(Verdict verdict) {
        return switch (verdict) {
            case ALERT -> Style.RED;
            case REVIEW, INCONCLUSIVE -> Style.YELLOW;
            case CHANGED, UNCHANGED, BASELINE -> Style.CYAN;
        };
    }
}
