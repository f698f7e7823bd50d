package dev.rugwatch.diff;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;

/** A process stays after the server or an install script has ended. */
final class OutlivingProcessRule implements Rule {
    @Override
    public String id() {
        return "outliving-process";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.bySubject(
                Level.REVIEW,
                comparison.gained(Fact.Trait.Kind.OUTLIVES),
                Fact.Trait::subject,
                (program, _) -> "Leaves " + program + " running after it has ended");
    }
}
