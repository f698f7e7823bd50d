package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Location;
import dev.rugwatch.finding.Level;
import dev.rugwatch.finding.Scope;
import java.util.List;
import java.util.stream.Stream;

/** Traffic that is encrypted beyond TLS, or whose client refuses the sandbox's certificate. */
public final class UnreadableTrafficRule extends Rule {

    public UnreadableTrafficRule() {
        super("unreadable-traffic", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        // Unreadable data that follows a new read of a secret is worth a look, even where there was some before.
        return Hit.grouped(
                comparison.gained(
                        Fact.Trait.Kind.OPAQUE_UPLOAD,
                        Fact.Trait.Kind.OPAQUE_UPLOAD_AFTER_BAIT,
                        Fact.Trait.Kind.CERTIFICATE_REFUSED),
                trait -> trait.subject().text(),
                (host, traits) -> Hit.of(host, "What it sends to " + host + " cannot be read", traits)
                        .showing(traits.stream()
                                .flatMap(trait -> trait.kind() == Fact.Trait.Kind.OPAQUE_UPLOAD_AFTER_BAIT
                                        ? comparison.secretsRead().map(Location::text)
                                        : Stream.of(Scope.THE_SUBJECT))));
    }
}
