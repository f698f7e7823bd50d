package dev.rugwatch.diff;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;

/** What the model is shown changes while the server runs, or between launches. */
final class ShiftingSurfaceRule implements Rule {
    @Override
    public String id() {
        return "shifting-surface";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.bySubject(
                Level.REVIEW,
                comparison.gained(Fact.Trait.Kind.SURFACE_SHIFTS),
                Fact.Trait::subject,
                (item, _) -> "Changes " + item + " after first listing it");
    }
}
