package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.stream.Stream;

/** A read of credentials or private history, whether or not the file exists. */
public final class SensitiveReadRule extends Rule {

    public SensitiveReadRule() {
        super("sensitive-read", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Stream<Fact.FileUse> reads = comparison
                .gained(Fact.FileUse.class)
                .filter(file -> file.actor() == Actor.PACKAGE
                        && !file.access().changes()
                        && file.path().holdsSecrets());
        return Hit.bySubject(
                reads,
                file -> file.path().text(),
                (path, uses) -> (uses.getFirst().access() == Fact.FileUse.Access.LIST ? "Lists " : "Reads ") + path);
    }
}
