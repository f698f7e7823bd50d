package dev.rugwatch.pipeline;

import dev.rugwatch.diff.Differ;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Acknowledgement;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.store.Acknowledgements;
import dev.rugwatch.store.Assessment;
import dev.rugwatch.store.Assessments;
import dev.rugwatch.store.FeedItems;
import dev.rugwatch.store.Manifests;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds each acknowledgement to what its finding showed when it was made. */
@Singleton
final class AcknowledgementScopes {
    private final Acknowledgements acknowledgements;
    private final Assessments assessments;
    private final Manifests manifests;
    private final FeedItems feed;

    AcknowledgementScopes(
            Acknowledgements acknowledgements, Assessments assessments, Manifests manifests, FeedItems feed) {
        this.acknowledgements = acknowledgements;
        this.assessments = assessments;
        this.manifests = manifests;
        this.feed = feed;
    }

    /** Stores one that is made now. If no release shows its finding yet, the first that does will set its scope. */
    Acknowledgement put(Acknowledgement given) {
        Acknowledgement held = given.heldTo(assessments.of(given.subject()).stream()
                .map(this::withScopes)
                .flatMap(release -> Stream.concat(scanned(release, Instant.MAX), carried(release))));
        acknowledgements.put(held);
        return held;
    }

    /** A package's acknowledgements. Any that has no scope is given one, if these releases show its finding. */
    List<Acknowledgement> of(PackageName name, List<Assessment> releases) {
        List<Acknowledgement> all = new ArrayList<>();
        for (Acknowledgement given : acknowledgements.of(name)) {
            Acknowledgement held = given;
            if (given.scope() == null) {
                Instant made = firstHeardOf(given);
                held = given.heldTo(releases.stream().flatMap(release -> scanned(release, made)));
                if (held.scope() == null) {
                    held = given.heldTo(releases.stream().flatMap(AcknowledgementScopes::carried));
                }
            }
            if (!held.equals(given)) {
                acknowledgements.put(held);
            }
            all.add(held);
        }
        return all;
    }

    /**
     * No time was stored with an acknowledgement that has no scope. The feed shows when its finding stopped being
     * open, and whatever had been scanned by then is what the operator could have seen.
     */
    private Instant firstHeardOf(Acknowledgement given) {
        Instant time = Instant.MAX;
        for (FeedItems.Item item : feed.about(given.subject()).reversed()) {
            for (Finding finding : item.diff().findings()) {
                if (finding.id().equals(given.finding())) {
                    if (finding.open()) {
                        return time;
                    }
                    time = item.publishedAt();
                }
            }
        }
        return time;
    }

    private Stream<Finding> scanned(Assessment release, Instant until) {
        Assessment.Scans scans = release.scans();
        return Stream.concat(
                        Stream.of(scans.own())
                                .filter(_ ->
                                        !manifests.scannedAt(scans.firstId()).isAfter(until)),
                        Stream.ofNullable(scans.drift())
                                .filter(_ -> !scans.scannedAt().isAfter(until)))
                .flatMap(diff -> diff.findings().stream());
    }

    private static Stream<Finding> carried(Assessment release) {
        return release.effective().findings().stream().filter(finding -> finding.since() != null);
    }

    /** Works out the scopes of findings that were stored without them. Their ids stay. */
    Assessment withScopes(Assessment release) {
        Assessment.Scans scans = release.scans();
        if (scans.scoped()) {
            return release;
        }
        Diff drift = scans.drift();
        return release.with(new Assessment.Scans(
                withScopes(scans.own(), scans.baselineId(), scans.firstId()),
                scans.baselineId(),
                scans.firstId(),
                scans.currentId(),
                drift == null ? null : withScopes(drift, scans.firstId(), scans.currentId()),
                scans.scannedAt(),
                true,
                scans.quietIds()));
    }

    private Diff withScopes(Diff stored, @Nullable String baselineId, String manifestId) {
        if (stored.findings().isEmpty()) {
            return stored;
        }
        Manifest manifest = manifests.get(manifestId);
        Manifest baseline = Optional.ofNullable(baselineId)
                .map(manifests::get)
                .filter(earlier -> earlier.harness().equals(manifest.harness()))
                .orElse(null);
        return stored.withScopesOf(Differ.compare(baseline, manifest));
    }
}
