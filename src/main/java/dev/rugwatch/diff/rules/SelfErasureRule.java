package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Location;
import dev.rugwatch.finding.Level;
import dev.rugwatch.knowledge.Place;
import java.util.List;
import java.util.stream.Stream;

/** Files that were installed are deleted again, which leaves nothing to inspect. */
public final class SelfErasureRule extends Rule {

    public SelfErasureRule() {
        super("self-erasure", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Stream<Fact.FileUse> deletions = comparison
                .gained(Fact.FileUse.class)
                .filter(file -> file.actor() == Actor.PACKAGE
                        && file.access() == Fact.FileUse.Access.DELETE
                        && file.path() instanceof Location.At at
                        && at.place() == Place.INSTALL
                        && at.exact());
        return Hit.grouped(
                deletions,
                file -> file.stage().label(),
                (stage, files) -> Hit.of(
                                stage, "Deletes files that it was installed with: " + Hit.list(Hit.paths(files)), files)
                        .showing(Hit.paths(files)));
    }
}
