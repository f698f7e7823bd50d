package dev.rugwatch.diff;

import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.stream.Stream;

/** A dependency from a URL or git, which can change without any release. */
final class RemoteDependencyRule implements Rule {
    @Override
    public String id() {
        return "remote-dependency";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        List<Hit> declared = Hit.bySubject(
                Level.REVIEW,
                comparison.gained(Fact.Trait.Kind.REMOTE_DEPENDENCY),
                Fact.Trait::subject,
                (dependency, _) -> "Depends on " + dependency + ", which is not on the registry");
        // One further down the tree shows when the installer goes for it.
        Stream<Fact.Host> fetched = comparison
                .gained(Fact.Host.class, Fact.Host::host)
                .filter(host -> host.actor() == Actor.INSTALLER
                        && declared.stream().noneMatch(hit -> hit.subject().contains(host.host())));
        return Stream.concat(
                        declared.stream(),
                        Hit.bySubject(
                                Level.REVIEW,
                                fetched,
                                Fact.Host::host,
                                (host, _) -> "A dependency is fetched from " + host)
                                .stream())
                .toList();
    }
}
