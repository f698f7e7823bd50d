package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import dev.rugwatch.finding.Scope;
import java.util.List;
import java.util.Set;

/** A host, or a port on one, that the baseline did not contact. */
public final class NewHostRule extends Rule {
    private static final Set<Integer> USUAL_PORTS = Set.of(0, 80, 443);

    public NewHostRule() {
        super("new-host", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.grouped(
                comparison.gained(Fact.Host.class).filter(host -> host.actor() == Actor.PACKAGE),
                use -> use.host().text(),
                (host, uses) -> Hit.of(
                                host,
                                (uses.stream().allMatch(Fact.Host::lookup) ? "Looks up " : "Connects to ")
                                        + host
                                        + (comparison.knewHost(uses.getFirst().host()) ? " in a new way" : ""),
                                uses)
                        .showing(uses.stream().map(NewHostRule::service)));
    }

    /** A host's name and its web server are the host itself; any other port is one more destination. */
    private static String service(Fact.Host use) {
        return USUAL_PORTS.contains(use.port()) ? Scope.THE_SUBJECT : use.protocol() + " " + use.port();
    }
}
