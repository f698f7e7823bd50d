package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;

/** A client has stopped checking whom it speaks to. */
public final class AnyCertificateRule extends Rule {
    private static final List<String> USUAL_CAUSES = List.of(
            "NODE_TLS_REJECT_UNAUTHORIZED",
            "rejectUnauthorized",
            "checkServerIdentity",
            "CERT_NONE",
            "check_hostname",
            "_create_unverified_context",
            "verify=False");

    public AnyCertificateRule() {
        super("any-certificate", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.grouped(
                comparison.gained(Fact.Trait.Kind.ANY_CERTIFICATE),
                trait -> trait.subject().text(),
                (host, traits) -> Hit.of(
                                host,
                                "Accepts a certificate that is not for " + host
                                        + ", so anyone on the way can read what it sends",
                                traits)
                        .with(List.of(), USUAL_CAUSES));
    }
}
