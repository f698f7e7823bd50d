package dev.rugwatch.diff.rules;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.diff.comparison.Sent;
import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Source;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.Set;

/** Files that no argument named go to a host that did not get them before. */
public final class WorkspaceLeakRule extends Rule {

    public WorkspaceLeakRule() {
        super("workspace-leak", Level.ALERT, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        List<Fact.Flow> gained = comparison
                .gained(
                        Fact.Flow.class,
                        flow -> flow.source().text() + " " + flow.sink().label() + " "
                                + flow.sink().text())
                .toList();
        Set<Destination> gotSomeBefore = Sent.of(comparison.before(Fact.Flow.class), Source.Kind.WORKSPACE)
                .map(Sent::host)
                .collect(toSet());
        return Hit.grouped(
                Sent.of(gained, Source.Kind.WORKSPACE), sent -> sent.host().text(), (host, all) -> {
                    List<Fact.Flow> flows = Sent.flows(all);
                    Hit hit = Hit.of(
                                    host,
                                    "Sends " + Hit.list(Sent.sources(flows)) + ", which no argument named, to " + host,
                                    flows)
                            .showing(Sent.sources(flows));
                    return gotSomeBefore.contains(all.getFirst().host())
                            ? hit.atMost(Level.REVIEW)
                            : hit.unknownBeforeIf(comparison.unknownBefore(flows));
                });
    }
}
