package dev.rugwatch.diff;

import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import dev.rugwatch.knowledge.Place;
import java.util.List;
import java.util.stream.Stream;

/** Files that were installed are deleted again, which leaves nothing to inspect. */
final class SelfErasureRule implements Rule {
    @Override
    public String id() {
        return "self-erasure";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Stream<Fact.FileUse> deletions = comparison
                .gained(Fact.FileUse.class)
                .filter(file -> file.actor() == Actor.PACKAGE
                        && file.access() == Fact.FileUse.Access.DELETE
                        && Place.of(file.path()) == Place.INSTALL
                        && !file.path().matches(".*/(\\*\\*|<temporary>)"));
        return Hit.bySubject(
                Level.REVIEW,
                deletions,
                file -> file.stage().label(),
                (_, files) -> "Deletes files that it was installed with: "
                        + Hit.list(files.stream().map(Fact.FileUse::path)));
    }
}
