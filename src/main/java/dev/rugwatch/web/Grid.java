package dev.rugwatch.web;

import dev.rugwatch.diff.Spans;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.History;
import dev.rugwatch.model.Labelled;
import dev.rugwatch.model.PackageRef;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Behaviors against versions.
 *
 * @param releases oldest first
 * @param omitted how many rows did not fit
 */
public record Grid(List<PackageRef> releases, List<Group> groups, int omitted) {
    private static final int MOST_ROWS_A_GROUP = 40;
    private static final List<Map.Entry<String, String>> HEADINGS = List.of(
            Map.entry("Hosts", "host"),
            Map.entry("Programs and listeners", "program|script|listener"),
            Map.entry("Recipients, steering and traits", "recipient|steering|trait"),
            Map.entry("Files", "file"));

    public record Group(String heading, List<Row> rows) {}

    public record Row(String behavior, List<Cell> cells) {}

    public enum Cell implements Labelled {
        NEW("◆"),
        SEEN("●"),
        ABSENT("·"),
        /** The release was not seen in full, so it may do this too. */
        UNKNOWN("?");

        private final String sign;

        Cell(String sign) {
            this.sign = sign;
        }

        public String sign() {
            return sign;
        }
    }

    /** @param manifests oldest first */
    static Grid of(List<Manifest> manifests) {
        List<History.Span> spans = Spans.of(manifests);
        List<Group> groups = new ArrayList<>();
        int omitted = 0;
        for (Map.Entry<String, String> heading : HEADINGS) {
            List<Row> rows = spans.stream()
                    .filter(span -> span.kind().matches(heading.getValue()))
                    .map(span -> new Row(
                            span.behavior(),
                            manifests.stream()
                                    .map(manifest -> cell(span, manifest))
                                    .toList()))
                    .sorted(Comparator.comparingInt((Row row) -> -row.cells().indexOf(Cell.NEW))
                            .thenComparing(Row::behavior))
                    .toList();
            omitted += Math.max(0, rows.size() - MOST_ROWS_A_GROUP);
            if (!rows.isEmpty()) {
                groups.add(new Group(
                        heading.getKey(), rows.stream().limit(MOST_ROWS_A_GROUP).toList()));
            }
        }
        return new Grid(manifests.stream().map(Manifest::subject).toList(), groups, omitted);
    }

    private static Cell cell(History.Span span, Manifest manifest) {
        String version = manifest.subject().version();
        if (span.versions().contains(version)) {
            return version.equals(span.first()) && span.absentBefore() != null ? Cell.NEW : Cell.SEEN;
        }
        return manifest.coverage().doubts().isEmpty() ? Cell.ABSENT : Cell.UNKNOWN;
    }
}
