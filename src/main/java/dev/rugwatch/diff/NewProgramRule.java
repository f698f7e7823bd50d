package dev.rugwatch.diff;

import static java.util.stream.Collectors.joining;

import dev.rugwatch.model.Actor;
import dev.rugwatch.model.Fact;
import dev.rugwatch.model.Level;
import dev.rugwatch.model.Stage;
import java.util.List;

/** A program that the baseline did not run. All that one install runs is one finding, since a build runs many. */
final class NewProgramRule implements Rule {
    @Override
    public String id() {
        return "new-program";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        List<Fact.Program> gained = comparison
                .gained(Fact.Program.class)
                .filter(program -> program.actor() == Actor.PACKAGE)
                .toList();
        String installing = gained.stream()
                .filter(program -> program.stage() == Stage.INSTALL)
                .map(Fact.Program::program)
                .collect(joining(" ", "install ", ""));
        return Hit.bySubject(
                Level.REVIEW,
                gained.stream(),
                program -> program.stage() == Stage.INSTALL ? installing : program.program(),
                (subject, programs) -> "Runs " + Hit.list(programs.stream().map(Fact.Program::program))
                        + (subject.equals(installing) ? " while it is installed" : ""));
    }
}
