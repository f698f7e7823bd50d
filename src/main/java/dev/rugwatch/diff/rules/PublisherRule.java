package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A stranger published it, a token took the place of trusted publishing, or it lost its provenance. What a registry does not say is unknown, not lost. */
public final class PublisherRule extends Rule {

    public PublisherRule() {
        super("publisher", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Manifest baseline = comparison.baseline();
        if (baseline == null) {
            return List.of();
        }
        Manifest.Origin before = baseline.origin();
        Manifest.Origin after = comparison.candidate().origin();
        List<Hit> hits = new ArrayList<>();
        String publisher = after.publisher();
        // Where a workflow had been publishing, even a maintainer's name is what a stolen token shows.
        boolean expected = after.trustedPublisher()
                || (!before.trustedPublisher()
                        && (Objects.equals(before.publisher(), publisher)
                                || (publisher != null && before.maintainers().contains(publisher))));
        if (before.publisher() != null && publisher != null && !expected) {
            hits.add(Hit.noted(
                    "by " + publisher,
                    "Published by " + publisher,
                    List.of("the baseline was published by " + before.publisher()
                            + (before.trustedPublisher() ? ", a trusted publisher" : ""))));
        }
        if (Boolean.TRUE.equals(before.provenance()) && Boolean.FALSE.equals(after.provenance())) {
            hits.add(Hit.noted(
                    "provenance",
                    "Published without provenance",
                    List.of("the baseline had a provenance attestation")));
        }
        return hits;
    }
}
