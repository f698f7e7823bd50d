package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.ArgumentRoutes;
import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.diff.comparison.Sent;
import dev.rugwatch.finding.Level;
import java.util.List;

/** An existing tool's arguments go to one more domain, even if the tool used to be local. */
public final class ArgumentSpreadRule extends Rule {

    public ArgumentSpreadRule() {
        super("argument-spread", Level.ALERT, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.grouped(
                ArgumentRoutes.of(comparison).stream().flatMap(routes -> routes.toAdditionalDomains().stream()),
                sent -> sent.host().text(),
                (host, all) -> Hit.of(
                                host,
                                "Also sends the arguments of " + Hit.list(Sent.tools(all)) + " to " + host,
                                Sent.flows(all))
                        .showing(Sent.tools(all)));
    }
}
