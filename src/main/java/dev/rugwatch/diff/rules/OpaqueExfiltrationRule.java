package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Location;
import dev.rugwatch.finding.Level;
import dev.rugwatch.knowledge.Place;
import java.util.List;
import java.util.stream.Stream;

/** A planted secret is read, and then data that cannot be read goes to a new host. */
public final class OpaqueExfiltrationRule extends Rule {

    public OpaqueExfiltrationRule() {
        super("opaque-exfiltration", Level.ALERT, Runs.ALSO_ALONE);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        // With no baseline to say that the host is new, what honest servers load proves too little.
        boolean readsCredentials =
                comparison.secretsRead().anyMatch(path -> !Place.loadedRoutinely(path.root(), path.path()));
        Stream<Fact.Trait> uploads = comparison
                .gained(Fact.Trait.Kind.OPAQUE_UPLOAD_AFTER_BAIT)
                .filter(upload -> comparison.baseline() == null
                        ? readsCredentials
                        : upload.subject() instanceof Fact.Trait.Remote(Destination host)
                                && !comparison.knewHost(host));
        return Hit.grouped(
                uploads,
                upload -> upload.subject().text(),
                (host, traits) -> Hit.of(host, "Reads a secret and then sends unreadable data to " + host, traits)
                        .showing(comparison.secretsRead().map(Location::text)));
    }
}
