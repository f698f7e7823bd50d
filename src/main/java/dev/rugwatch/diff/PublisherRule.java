package dev.rugwatch.diff;

import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Level;
import java.util.ArrayList;
import java.util.List;

/** Someone else published it, or it lost its provenance. What a registry does not say is unknown, not lost. */
final class PublisherRule implements Rule {
    @Override
    public String id() {
        return "publisher";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        if (comparison.before == null) {
            return List.of();
        }
        Manifest.Origin before = comparison.before.origin();
        Manifest.Origin after = comparison.after.origin();
        List<Hit> hits = new ArrayList<>();
        if (before.publisher() != null
                && after.publisher() != null
                && !before.publisher().equals(after.publisher())) {
            hits.add(Hit.noted(
                    Level.REVIEW,
                    "by " + after.publisher(),
                    "Published by " + after.publisher(),
                    List.of("the baseline was published by " + before.publisher())));
        }
        if (Boolean.TRUE.equals(before.provenance()) && Boolean.FALSE.equals(after.provenance())) {
            hits.add(Hit.noted(
                    Level.REVIEW,
                    "provenance",
                    "Published without provenance",
                    List.of("the baseline had a provenance attestation")));
        }
        return hits;
    }
}
