package dev.rugwatch.diff;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;

/** A tool lets `../` in an argument lead out of the workspace. */
final class TraversalRule implements Rule {
    @Override
    public String id() {
        return "traversal";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.bySubject(
                Level.REVIEW,
                Weaknesses.gained(comparison, Fact.Trait.Kind.TRAVERSAL),
                Fact.Trait::subject,
                (tool, _) -> "Follows ../ out of the workspace in " + tool);
    }
}
