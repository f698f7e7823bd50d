package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;

/** A process stays after the server or an install script has ended. */
public final class OutlivingProcessRule extends Rule {

    public OutlivingProcessRule() {
        super("outliving-process", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.bySubject(
                comparison.gained(Fact.Trait.Kind.OUTLIVES),
                trait -> trait.subject().text(),
                (program, _) -> "Leaves " + program + " running after it has ended");
    }
}
