package dev.rugwatch.diff;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import dev.rugwatch.recording.Canary;
import java.util.List;

/** Files that no argument named go somewhere that none went before. */
final class WorkspaceLeakRule implements Rule {
    @Override
    public String id() {
        return "workspace-leak";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        List<Fact.Flow> gained = comparison
                .gained(Fact.Flow.class, flow -> flow.kind() + " " + flow.sink() + " " + flow.destination())
                .toList();
        return Hit.bySubject(
                Level.ALERT,
                Comparison.sent(gained, Canary.Kind.WORKSPACE),
                Fact.Flow::destination,
                (host, flows) -> "Sends " + Hit.list(flows.stream().map(Fact.Flow::canary))
                        + ", which no argument named, to " + host);
    }
}
