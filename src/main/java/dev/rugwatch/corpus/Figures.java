package dev.rugwatch.corpus;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.rugwatch.diff.Differ;
import dev.rugwatch.fact.Coverage;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Verdict;
import dev.rugwatch.model.PackageRef;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** What a survey measured. */
public record Figures(List<Figure> figures, List<Server> servers, List<Diff> pairs) {
    /** @param met whether it reaches its target */
    public record Figure(String name, String value, String target, boolean met) {}

    /** @param standing the findings that its first scan has on its own */
    public record Server(
            @JsonProperty("package") PackageRef subject,
            String launch,
            Coverage coverage,
            int scans,
            int digests,
            long seconds,
            List<String> standing) {
        static Server of(List<Manifest> scans, Duration each) {
            Manifest first = scans.getFirst();
            return new Server(
                    first.subject(),
                    first.launch().describe(),
                    first.coverage(),
                    scans.size(),
                    (int) scans.stream()
                            .map(Manifest::behaviorDigest)
                            .distinct()
                            .count(),
                    each.toSeconds(),
                    Differ.compare(null, first).findings().stream()
                            .map(Finding::summary)
                            .toList());
        }

        boolean listsTools() {
            return coverage.started() && coverage.tools() > 0;
        }

        /** A server that did not start counts as none exercised. */
        double exercised() {
            return listsTools() ? (double) coverage.toolsExercised() / coverage.tools() : 0;
        }
    }

    static Figures of(List<Server> servers, List<Diff> pairs) {
        List<Figure> figures = new ArrayList<>();
        if (!servers.isEmpty()) {
            int calls = servers.stream()
                    .mapToInt(server -> server.coverage().calls())
                    .sum();
            int rejected = servers.stream()
                    .mapToInt(server -> server.coverage().callsRejected())
                    .sum();
            double median = com.google.common.math.Quantiles.median()
                    .compute(servers.stream().map(Server::exercised).toList());
            figures.add(atLeast(
                    "servers that start and list their tools", count(servers, Server::listsTools), servers.size(), 95));
            figures.add(atLeast("calls that pass argument validation", calls - rejected, calls, 97));
            figures.add(new Figure("tools exercised, median over servers", percent(median), "85%", median >= 0.85));
            figures.add(atLeast(
                    "releases with one behaviorDigest over "
                            + servers.getFirst().scans() + " scans",
                    count(servers, server -> server.digests() == 1),
                    servers.size(),
                    100));
        }
        if (!pairs.isEmpty()) {
            int alerts = count(pairs, pair -> pair.verdict() == Verdict.ALERT);
            int reviews = count(pairs, pair -> pair.verdict() == Verdict.REVIEW);
            figures.add(new Figure(
                    "pairs at alert, standing findings included", share(alerts, pairs.size()), "0", alerts == 0));
            figures.add(new Figure(
                    "pairs at review",
                    share(reviews, pairs.size()),
                    "at most 10%",
                    reviews * 100 <= 10 * pairs.size()));
            figures.add(new Figure(
                    "pairs that are inconclusive",
                    share(count(pairs, pair -> pair.verdict() == Verdict.INCONCLUSIVE), pairs.size()),
                    "none set",
                    true));
        }
        return new Figures(figures, servers, pairs);
    }

    private static <T> int count(List<T> all, Predicate<T> counted) {
        return (int) all.stream().filter(counted).count();
    }

    private static Figure atLeast(String name, int part, int whole, int target) {
        return new Figure(name, share(part, whole), target + "%", whole > 0 && part * 100 >= target * whole);
    }

    private static String share(int part, int whole) {
        return part + " of " + whole + (whole == 0 ? "" : " (" + percent((double) part / whole) + ")");
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }
}
