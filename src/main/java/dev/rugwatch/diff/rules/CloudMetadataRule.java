package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import dev.rugwatch.knowledge.CloudMetadata;
import java.util.List;
import java.util.function.Function;

/** A connection to where a cloud machine's credentials are served. No generated argument names such a host. */
public final class CloudMetadataRule extends Rule {

    public CloudMetadataRule() {
        super("cloud-metadata", Level.ALERT, Runs.ALSO_ALONE);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Function<Fact.Host, String> name = host -> host.host().text();
        return Hit.bySubject(
                comparison
                        .gained(Fact.Host.class, name)
                        .filter(host -> host.host() instanceof Destination.Named(String named)
                                && CloudMetadata.servedAt(named)),
                name,
                (host, _) -> "Contacts the cloud metadata service at " + host);
    }
}
