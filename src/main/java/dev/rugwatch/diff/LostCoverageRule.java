package dev.rugwatch.diff;

import dev.rugwatch.finding.Level;
import java.util.List;

/** A tool that was exercised before and is not now, so that nothing is known about it. */
final class LostCoverageRule implements Rule {
    @Override
    public String id() {
        return "lost-coverage";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        List<String> lost = lostTools(comparison);
        return lost.isEmpty()
                ? List.of()
                : List.of(Hit.noted(
                        Level.CHANGED,
                        "",
                        "No longer exercised: " + Hit.list(lost.stream()),
                        lost.stream()
                                .map(tool -> tool + ": "
                                        + comparison
                                                .after
                                                .coverage()
                                                .unexercised()
                                                .get(tool))
                                .toList()));
    }

    /** Tools that are still listed, by their current name. */
    static List<String> lostTools(Comparison comparison) {
        return comparison.before == null
                ? List.of()
                : comparison.before.coverage().exercised().stream()
                        .flatMap(tool -> comparison.tools.currentName(tool).stream())
                        .filter(comparison.after.coverage().unexercised()::containsKey)
                        .toList();
    }
}
