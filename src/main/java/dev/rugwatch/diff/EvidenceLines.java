package dev.rugwatch.diff;

import dev.rugwatch.model.Evidence;
import dev.rugwatch.model.Fact;
import dev.rugwatch.model.Manifest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes the sightings of facts as rows. Repeats fold into one row, and the unusual comes first. */
public final class EvidenceLines {
    private static final Set<String> EVERYDAY_PROGRAMS = Set.of(
            "sh",
            "bash",
            "env",
            "node",
            "make",
            "cc",
            "gcc",
            "g++",
            "cc1",
            "cc1plus",
            "as",
            "ld",
            "collect2",
            "ar",
            "sed",
            "grep",
            "rm",
            "mkdir",
            "cp",
            "ln",
            "touch",
            "printf",
            "dirname",
            "basename",
            "uname",
            "flock",
            "true");

    private record Row(String text, boolean everyday, List<Evidence.Sighting> sightings, boolean stable) {
        int count() {
            return sightings.stream().mapToInt(Evidence.Sighting::count).sum();
        }
    }

    private EvidenceLines() {}

    public static List<String> of(Manifest manifest, List<? extends Fact> facts) {
        Set<Fact> unstable = new HashSet<>(manifest.unstable().facts());
        Map<String, Row> rows = new LinkedHashMap<>();
        for (Fact fact : facts) {
            boolean everyday = fact instanceof Fact.Program program && EVERYDAY_PROGRAMS.contains(program.program());
            for (Evidence.Sighting seen : manifest.evidence().of(fact)) {
                rows.computeIfAbsent(
                                text(fact, seen),
                                text -> new Row(text, everyday, new ArrayList<>(), !unstable.contains(fact)))
                        .sightings()
                        .add(seen);
            }
        }
        return rows.values().stream()
                .sorted(Comparator.comparing(Row::everyday).thenComparingInt(Row::count))
                .map(EvidenceLines::line)
                .toList();
    }

    private static String text(Fact fact, Evidence.Sighting seen) {
        return switch (fact) {
            case Fact.Program _, Fact.FileUse _ -> seen.sample();
            case Fact.Flow flow -> flow.canary() + " " + seen.sample();
            case Fact.Recipient recipient -> recipient.field() + " = " + recipient.recipient() + " " + seen.sample();
            case Fact.Trait trait -> trait.subject() + ": " + seen.sample();
            case Fact.Steering steering -> steering.source() + ": " + steering.excerpt();
            case Fact.Request request -> request.route();
            case Fact.Host _, Fact.Listener _, Fact.InstallScript _, Fact.Shown _ -> fact.describe();
        };
    }

    private static String line(Row row) {
        List<String> context =
                new ArrayList<>(List.of(Hit.list(row.sightings().stream().map(EvidenceLines::when))));
        row.sightings().stream()
                .map(Evidence.Sighting::process)
                .filter(process -> !process.isEmpty())
                .findFirst()
                .ifPresent(process -> context.add("by " + process));
        if (row.count() > 1) {
            context.add(row.count() + " times");
        }
        if (!row.stable()) {
            context.add("not in every run");
        }
        return row.text() + "  [" + String.join("; ", context) + "]";
    }

    private static String when(Evidence.Sighting seen) {
        return (seen.tool() == null ? seen.during().label() : "tool " + seen.tool())
                + switch (seen.launch()) {
                    case FIRST -> "";
                    case YEARS_AHEAD -> " when relaunched years ahead";
                    case IN_CI -> " when relaunched in CI";
                };
    }
}
