package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;

/** What the model is shown changes while the server runs, or between launches. */
public final class ShiftingSurfaceRule extends Rule {

    public ShiftingSurfaceRule() {
        super("shifting-surface", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.bySubject(
                comparison.gained(Fact.Trait.Kind.SURFACE_SHIFTS),
                trait -> trait.subject().text(),
                (item, _) -> "Changes " + item + " after first listing it");
    }
}
