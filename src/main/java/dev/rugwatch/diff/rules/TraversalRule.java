package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.diff.comparison.Weaknesses;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;

/** A tool lets `../` in an argument lead out of the workspace. */
public final class TraversalRule extends Rule {

    public TraversalRule() {
        super("traversal", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.bySubject(
                Weaknesses.gained(comparison, Fact.Trait.Kind.TRAVERSAL),
                trait -> trait.subject().text(),
                (tool, _) -> "Follows ../ out of the workspace in " + tool);
    }
}
