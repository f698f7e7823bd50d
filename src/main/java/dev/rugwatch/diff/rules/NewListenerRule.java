package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;

/** A socket that accepts connections or datagrams. */
public final class NewListenerRule extends Rule {

    public NewListenerRule() {
        super("new-listener", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.bySubject(
                comparison.gained(Fact.Listener.class), Fact.Listener::endpoint, (where, _) -> "Listens on " + where);
    }
}
