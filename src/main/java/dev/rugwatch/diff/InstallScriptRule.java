package dev.rugwatch.diff;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;

/** An install script or implicit build that is new or has changed, in the package or a dependency. */
final class InstallScriptRule implements Rule {
    @Override
    public String id() {
        return "install-script";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.bySubject(
                Level.REVIEW,
                comparison.gained(Fact.InstallScript.class),
                Fact::describe,
                (_, scripts) -> "Runs a new " + scripts.getFirst().event() + " script of "
                        + scripts.getFirst().dependency());
    }
}
