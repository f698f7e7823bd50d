package dev.rugwatch.diff.rules;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.TreeMap;

/** Programs that the baseline did not run: one finding for each stage, since one command line starts many. */
public final class NewProgramRule extends Rule {

    public NewProgramRule() {
        super("new-program", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return comparison
                .gained(Fact.Program.class)
                .filter(program -> program.actor() == Actor.PACKAGE)
                .collect(groupingBy(Fact::stage, TreeMap::new, toList()))
                .values()
                .stream()
                .map(NewProgramRule::hit)
                .toList();
    }

    private static Hit hit(List<Fact.Program> programs) {
        return Hit.of(
                programs.stream().map(Fact::key).collect(joining(", ")),
                "Runs "
                        + Hit.list(programs.stream()
                                .map(program -> program.program().text()))
                        + (programs.getFirst().stage() == Stage.INSTALL ? " while it is installed" : ""),
                programs);
    }
}
