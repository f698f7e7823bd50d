package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.Map;

/** A tool that was exercised before and is not now, so that nothing is known about it. */
public final class LostCoverageRule extends Rule {

    public LostCoverageRule() {
        super("lost-coverage", Level.CHANGED, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        List<String> lost = comparison.lostTools();
        Map<String, String> reasons = comparison.candidate().coverage().unexercised();
        return lost.isEmpty()
                ? List.of()
                : List.of(Hit.noted(
                                "",
                                "No longer exercised: " + Hit.list(lost.stream()),
                                lost.stream()
                                        .map(tool -> tool + ": " + reasons.get(tool))
                                        .toList())
                        .showingAll(comparison, lost));
    }
}
