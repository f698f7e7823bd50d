package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.FactText;
import dev.rugwatch.fact.Location;
import dev.rugwatch.finding.Level;
import java.util.List;

/** Files of the user's that no argument named are deleted or overwritten. */
public final class FileDestructionRule extends Rule {

    public FileDestructionRule() {
        super("file-destruction", Level.ALERT, Runs.ALSO_ALONE);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.grouped(
                comparison.gained(Fact.FileUse.class).filter(file -> file.access() == Fact.FileUse.Access.DESTROY),
                file -> file.path() instanceof Location.At at ? FactText.write(at.root()) : "",
                (root, files) -> Hit.of(
                                root, "Destroys " + Hit.list(Hit.paths(files)) + ", which no argument named", files)
                        .showing(Hit.paths(files)));
    }
}
