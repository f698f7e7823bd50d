package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;

/** An install script or implicit build that is new or has changed, in the package or a dependency. */
public final class InstallScriptRule extends Rule {

    public InstallScriptRule() {
        super("install-script", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.bySubject(
                comparison.gained(Fact.InstallScript.class),
                Fact::text,
                (_, scripts) -> "Runs a new " + scripts.getFirst().event() + " script of "
                        + scripts.getFirst().dependency());
    }
}
