package dev.rugwatch.diff;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;

/** Traffic that is encrypted beyond TLS, or whose client refuses the sandbox's certificate. */
final class UnreadableTrafficRule implements Rule {
    @Override
    public String id() {
        return "unreadable-traffic";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        // Unreadable data that follows a new read of a secret is worth a look, even where there was some before.
        return Hit.bySubject(
                Level.REVIEW,
                comparison.gained(
                        Fact.Trait.Kind.OPAQUE_UPLOAD,
                        Fact.Trait.Kind.OPAQUE_UPLOAD_AFTER_BAIT,
                        Fact.Trait.Kind.CERTIFICATE_REFUSED),
                Fact.Trait::subject,
                (host, _) -> "What it sends to " + host + " cannot be read");
    }
}
