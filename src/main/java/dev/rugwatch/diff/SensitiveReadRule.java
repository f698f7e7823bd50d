package dev.rugwatch.diff;

import dev.rugwatch.manifest.Place;
import dev.rugwatch.model.Actor;
import dev.rugwatch.model.Fact;
import dev.rugwatch.model.Level;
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
