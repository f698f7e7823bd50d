package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A dependency from a URL or git, which can change without any release. */
public final class RemoteDependencyRule extends Rule {

    public RemoteDependencyRule() {
        super("remote-dependency", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        List<Fact.Trait> declared =
                comparison.gained(Fact.Trait.Kind.REMOTE_DEPENDENCY).toList();
        Function<Fact.Host, String> name = host -> host.host().text();
        // One further down the tree shows when the installer goes for it.
        Stream<Fact.Host> fetched = comparison
                .gained(Fact.Host.class, name)
                .filter(host -> host.actor() == Actor.INSTALLER
                        && declared.stream()
                                .noneMatch(trait -> trait.subject() instanceof Fact.Trait.Thing(String address)
                                        && address.contains(name.apply(host))));
        return Stream.concat(
                        Hit.bySubject(
                                declared.stream(),
                                trait -> trait.subject().text(),
                                (dependency, _) -> "Depends on " + dependency + ", which is not on the registry")
                                .stream(),
                        Hit.bySubject(fetched, name, (host, _) -> "A dependency is fetched from " + host).stream())
                .toList();
    }
}
