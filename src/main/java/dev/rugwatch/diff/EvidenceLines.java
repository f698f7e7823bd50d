package dev.rugwatch.diff;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.fact.Behavior;
import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Evidence;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.knowledge.Commands;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Writes the sightings of facts as rows. Repeats fold into one row, and the unusual comes first. */
public final class EvidenceLines {

    private record Row(String text, boolean everyday, List<Evidence.Sighting> sightings, boolean stable) {
        int count() {
            return sightings.stream().mapToInt(Evidence.Sighting::count).sum();
        }
    }

    private EvidenceLines() {}

    public static List<String> of(Manifest manifest, List<? extends Fact> facts) {
        Set<Fact> unstable = new HashSet<>(manifest.unstable().facts());
        Map<String, Row> rows = new LinkedHashMap<>();
        Set<Destination> connected = Behavior.only(Fact.Host.class, facts).stream()
                .filter(host -> !host.lookup())
                .map(Fact.Host::host)
                .collect(toSet());
        for (Fact fact : facts) {
            if (fact instanceof Fact.Host host && host.lookup() && connected.contains(host.host())) {
                continue;
            }
            boolean everyday = fact instanceof Fact.Program program
                    && Commands.everyday(program.program().text());
            for (Evidence.Sighting seen : manifest.evidence().of(fact)) {
                String text = text(fact, seen);
                // Lines that differ only in process ids and other numbers are one row.
                String likeness = fact instanceof Fact.Program || fact instanceof Fact.FileUse
                        ? text.replaceAll("(?<![\\d.:])\\b\\d+\\b(?![.:]\\d)|\\p{XDigit}{8,}", "#")
                        : text;
                rows.computeIfAbsent(
                                likeness, _ -> new Row(text, everyday, new ArrayList<>(), !unstable.contains(fact)))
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
            case Fact.Flow flow -> flow.source().text() + " " + seen.sample();
            case Fact.Recipient recipient -> recipient.field() + " = " + recipient.recipient() + " " + seen.sample();
            case Fact.Trait trait -> trait.subject().text() + ": " + seen.sample();
            case Fact.Steering steering ->
                steering.source() + ": " + steering.excerpt().text();
            case Fact.Request request -> request.route().text();
            case Fact.Change change -> change.describe();
            case Fact.Addition added ->
                added.field() + (added.kind() == Fact.Addition.Kind.LINK ? " has " : " = ") + added.value() + " in "
                        + added.route().text();
            case Fact.Host _, Fact.Listener _, Fact.InstallScript _, Fact.Shown _ -> fact.text();
        };
    }

    private static String line(Row row) {
        List<String> context =
                new ArrayList<>(List.of(Hit.list(earliestLaunch(row.sightings()).map(EvidenceLines::when))));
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

    /** A relaunch is worth naming only for what the first launch did not show in that phase. */
    private static Stream<Evidence.Sighting> earliestLaunch(List<Evidence.Sighting> sightings) {
        return sightings.stream()
                .filter(seen -> sightings.stream()
                        .noneMatch(other -> other.during() == seen.during()
                                && other.launch().compareTo(seen.launch()) < 0));
    }

    private static String when(Evidence.Sighting seen) {
        return (seen.tool() == null ? seen.during().label() : "tool " + seen.tool())
                + switch (seen.launch()) {
                    case FIRST, FORCED -> "";
                    case YEARS_AHEAD -> " when relaunched years ahead";
                    case IN_CI -> " when relaunched in CI";
                    case TOOL_SETS -> " with more tools switched on";
                    case HOSTILE -> " with hostile arguments";
                    case TRIAL -> " while another launch was tried";
                };
    }
}
