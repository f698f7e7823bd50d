package dev.rugwatch.diff;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import dev.rugwatch.recording.Canary;
import java.util.List;

/** An existing tool's arguments go to one more domain, even if the tool used to be local. */
final class ArgumentSpreadRule implements Rule {
    @Override
    public String id() {
        return "argument-spread";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.bySubject(
                Level.ALERT,
                ArgumentRoutes.of(comparison).stream().flatMap(routes -> routes.toAdditionalDomains().stream()),
                Fact.Flow::destination,
                (host, flows) -> "Also sends the arguments of "
                        + Hit.list(flows.stream().map(flow -> Canary.toolOf(flow.canary()))) + " to " + host);
    }
}
