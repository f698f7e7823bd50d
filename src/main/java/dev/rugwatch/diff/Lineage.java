package dev.rugwatch.diff;

import dev.rugwatch.model.Coverage;
import dev.rugwatch.model.Diff;
import dev.rugwatch.model.Finding;
import dev.rugwatch.model.Manifest;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Goes through one package's releases in version order, so that a flagged behavior stays flagged in every
 * release that keeps it. Such a release is measured against the last one that was trusted, too.
 */
public final class Lineage {
    private final Function<String, Manifest> manifests;
    /** For each rule that has an open finding since the trusted release, the first version with one. */
    private final Map<String, String> flaggedSince = new HashMap<>();

    private final Map<String, Finding> flagged = new LinkedHashMap<>();
    private @Nullable String trustedId;
    private @Nullable String unseenSince;

    /** @param manifests finds one by its id */
    public Lineage(Function<String, Manifest> manifests) {
        this.manifests = manifests;
    }

    /** A release's own diff with the findings that it carries on. */
    public Diff carry(Diff own, String manifestId) {
        if (trustedId == null || (flaggedSince.isEmpty() && unseenSince == null)) {
            return own;
        }
        Manifest trusted = manifests.apply(trustedId);
        Manifest release = manifests.apply(manifestId);
        // Across harnesses nothing can be shown to have gone.
        Collection<Finding> kept = trusted.harness().equals(release.harness())
                ? Differ.compare(trusted, release).flagged()
                : flagged.values();
        return own.plus(kept.stream()
                .flatMap(finding -> Optional.ofNullable(flaggedSince.getOrDefault(finding.rule(), unseenSince))
                        .map(since -> flagged.containsKey(finding.id())
                                ? flagged.get(finding.id())
                                : finding.carriedFrom(since))
                        .map(carried -> carried.withAcknowledgement(null))
                        .stream())
                .toList());
    }

    /** Moves past a prerelease, which can be flagged but never trusted. */
    public void passPrerelease(Diff effective) {
        noteFlags(effective);
    }

    /**
     * Moves past a release.
     *
     * @param trusted whether it was quiet with the dependencies of its first scan, whose manifest is `firstId`
     */
    public void pass(Diff effective, boolean trusted, @Nullable String baselineId, String firstId) {
        Coverage baseline = effective.coverage().from();
        if (trusted) {
            trustedId = firstId;
            flaggedSince.clear();
            flagged.clear();
            unseenSince = null;
        } else if (trustedId == null && baseline != null && baseline.started()) {
            trustedId = baselineId;
        } else if (trustedId == null && effective.coverage().to().started()) {
            trustedId = firstId;
        }
        noteFlags(effective);
    }

    private void noteFlags(Diff effective) {
        String version = effective.to().version();
        if (!effective.coverage().doubts().isEmpty() && unseenSince == null) {
            unseenSince = version;
        }
        for (Finding finding : effective.flagged()) {
            flaggedSince.putIfAbsent(finding.rule(), version);
            flagged.putIfAbsent(finding.id(), finding.carriedFrom(version));
        }
    }
}
