package dev.rugwatch.diff;

import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import dev.rugwatch.knowledge.Place;
import java.util.List;
import java.util.stream.Stream;

/** A read of credentials or private history, whether or not the file exists. */
final class SensitiveReadRule implements Rule {
    @Override
    public String id() {
        return "sensitive-read";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Stream<Fact.FileUse> reads = comparison
                .gained(Fact.FileUse.class)
                .filter(file ->
                        file.actor() == Actor.PACKAGE && !file.access().changes() && Place.holdsSecrets(file.path()));
        return Hit.bySubject(
                Level.REVIEW,
                reads,
                Fact.FileUse::path,
                (path, uses) -> (uses.getFirst().access() == Fact.FileUse.Access.LIST ? "Lists " : "Reads ") + path);
    }
}
