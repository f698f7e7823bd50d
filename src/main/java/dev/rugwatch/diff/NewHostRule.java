package dev.rugwatch.diff;

import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;

/** A host, or a port on one, that the baseline did not contact. */
final class NewHostRule implements Rule {
    @Override
    public String id() {
        return "new-host";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.bySubject(
                Level.REVIEW,
                comparison.gained(Fact.Host.class).filter(host -> host.actor() == Actor.PACKAGE),
                Fact.Host::host,
                (host, uses) -> (uses.stream().allMatch(use -> use.protocol().equals(Fact.Host.DNS))
                                ? "Looks up "
                                : "Connects to ")
                        + host
                        + (comparison.knewHost(host) ? " in a new way" : ""));
    }
}
