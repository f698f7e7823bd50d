package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Level;
import dev.rugwatch.knowledge.Place;
import java.util.List;
import java.util.stream.Stream;

/** A write to something that runs, or instructs an agent, later. */
public final class AutostartWriteRule extends Rule {

    public AutostartWriteRule() {
        super("autostart-write", Level.ALERT, Runs.ALSO_ALONE);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Stream<Fact.FileUse> writes = comparison
                .gained(Fact.FileUse.class)
                .filter(file -> file.access() == Fact.FileUse.Access.WRITE
                        && file.path().place() == Place.AUTOSTART);
        Manifest baseline = comparison.baseline();
        List<Fact.Program> ranBefore = comparison.before(Fact.Program.class);
        Stream<Fact.Program> installers = comparison.after(Fact.Program.class).stream()
                .filter(program -> comparison.comparable(program)
                        && comparison.candidate().circumstancesOf(program).setsUpAutostart()
                        && !(baseline != null
                                && ranBefore.contains(program)
                                && baseline.circumstancesOf(program).setsUpAutostart()));
        return Stream.concat(
                        Hit.bySubject(
                                writes,
                                file -> file.path().text(),
                                (path, _) -> "Writes to " + path + ", which takes effect after the server has gone")
                                .stream(),
                        Hit.bySubject(
                                installers,
                                program -> program.program().text(),
                                (program, _) -> "Sets something up to run later, with " + program)
                                .stream())
                .toList();
    }
}
