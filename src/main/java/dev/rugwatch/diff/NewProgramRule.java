package dev.rugwatch.diff;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Evidence;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.TreeMap;

/** Programs that the baseline did not run: one finding for each stage, since one command line starts many. */
final class NewProgramRule implements Rule {
    @Override
    public String id() {
        return "new-program";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return comparison
                .gained(Fact.Program.class)
                .filter(program -> program.actor() == Actor.PACKAGE)
                .collect(groupingBy(Fact::stage, TreeMap::new, toList()))
                .entrySet()
                .stream()
                .map(stage -> {
                    List<Fact.Program> programs = stage.getValue();
                    List<String> commands = programs.stream()
                            .flatMap(program -> comparison.after.evidence().of(program).stream())
                            .map(Evidence.Sighting::sample)
                            .toList();
                    return new Hit(
                            Level.REVIEW,
                            programs.stream().map(Fact::key).collect(joining(", ")),
                            "Runs " + Hit.list(programs.stream().map(Fact.Program::program))
                                    + (stage.getKey() == Stage.INSTALL ? " while it is installed" : ""),
                            programs,
                            List.of(),
                            Clues.ofCommands(commands));
                })
                .toList();
    }
}
