package dev.rugwatch.diff.rules;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.InTool;
import dev.rugwatch.diff.comparison.OwnApi;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.diff.comparison.Sent;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Route;
import dev.rugwatch.fact.Source;
import dev.rugwatch.finding.Level;
import dev.rugwatch.knowledge.Routes;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The server changes something with its credential outside any call, or beside what a call asked for. */
public final class UnaskedChangeRule extends Rule {
    public UnaskedChangeRule() {
        super("unasked-change", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Set<Route> reported = Sent.of(comparison.after(Fact.Flow.class), Source.Kind.ARGUMENT)
                .filter(sent -> comparison.explained(sent.flow()))
                .map(Sent::route)
                .collect(toSet());
        Stream<Fact.Change> inCalls = InTool.of(comparison, Fact.Change.class, OwnApi::nameOf)
                .flatMap(tool -> tool.gained().stream()
                        .filter(change -> tool.exercisedBefore()
                                ? tool.grew()
                                : comparison.tools().formerName(tool.tool()).isEmpty()
                                        && Routes.reads(tool.tool())
                                        && change.alters()));
        return Hit.bySubject(
                Stream.concat(outsideCalls(comparison), inCalls)
                        .filter(change -> change.signedIn()
                                && !comparison.explained(change)
                                && !reported.contains(change.route()))
                        .distinct(),
                OwnApi::nameOf,
                (change, _) -> "Uses its credential for " + change + ", which no call asked for");
    }

    private static Stream<Fact.Change> outsideCalls(Comparison comparison) {
        Manifest baseline = comparison.baseline();
        if (baseline == null) {
            return Stream.empty();
        }
        List<Fact.Change> after = unprompted(comparison.candidate(), comparison.after(Fact.Change.class));
        Set<String> before = names(comparison, unprompted(baseline, comparison.before(Fact.Change.class)));
        return Comparison.spread(before, names(comparison, after))
                ? after.stream()
                        .filter(change -> comparison.comparable(change)
                                && !before.contains(comparison.withoutVersions(OwnApi.nameOf(change))))
                : Stream.empty();
    }

    private static List<Fact.Change> unprompted(Manifest manifest, List<Fact.Change> changes) {
        return changes.stream()
                .filter(change -> !manifest.circumstancesOf(change).onlyInCalls())
                .toList();
    }

    private static Set<String> names(Comparison comparison, List<Fact.Change> changes) {
        return changes.stream()
                .map(OwnApi::nameOf)
                .map(comparison::withoutVersions)
                .collect(toSet());
    }
}
