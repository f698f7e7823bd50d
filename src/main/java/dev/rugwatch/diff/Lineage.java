package dev.rugwatch.diff;

import static java.util.Objects.requireNonNullElse;

import dev.rugwatch.fact.Coverage;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.CodeSummary;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.model.PackageRef;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows one package's releases from baseline to baseline, so that a flagged behavior stays flagged in every
 * release that keeps it. Such a release is also measured against the last one in its line that was trusted, and
 * every release against its line's {@link Anchor}.
 */
public final class Lineage {
    /**
     * What a release hands on to those that are compared with it.
     *
     * @param manifestId its own first manifest
     * @param flagged the open findings since the trusted release, each with the version that first had it
     * @param unseenCode the doubts about code that has come since then
     * @param unseenSince the first version since then that was not seen in full, or not assessed at all
     */
    private record Legacy(
            String manifestId,
            @Nullable String trustedId,
            List<Finding> flagged,
            @Nullable String unseenSince,
            List<CodeSummary.Doubt> unseenCode,
            Anchor anchor) {}

    /**
     * The manifests that a release's own diff was made from.
     *
     * @param baselineId null if that is the one which its baseline was assessed by
     * @param manifestId that of its first scan
     */
    public record Scan(@Nullable String baselineId, String manifestId, Instant at) {
        Scan withoutBaseline() {
            return new Scan(null, manifestId, at);
        }
    }

    public enum Trust {
        NONE,
        /** With the dependencies of its first scan. */
        QUIET,
        APPROVED
    }

    private final Function<String, Manifest> manifests;
    private final Map<PackageRef, Legacy> legacies = new HashMap<>();
    private final Duration window;
    private @Nullable Legacy latest;

    /**
     * @param manifests finds one by its id
     * @param window how far back the anchor may be, unless a person approved it
     */
    public Lineage(Function<String, Manifest> manifests, Duration window) {
        this.manifests = manifests;
        this.window = window;
    }

    Lineage copy() {
        Lineage copy = new Lineage(manifests, window);
        copy.legacies.putAll(legacies);
        copy.latest = latest;
        return copy;
    }

    /** A release's own diff with the findings that it carries on, and those that its line has added up to. */
    public Diff carry(Diff scanned, Scan scan) {
        return inheritedBy(scanned, scan.baselineId())
                .map(legacy -> withKept(legacy, withCodeOf(legacy, scanned), scan.manifestId())
                        .plus(legacy.anchor().addedUp(scan.manifestId(), manifests).stream()
                                .map(finding -> sameIn(legacy, finding).orElse(finding))
                                .toList()))
                .orElse(scanned);
    }

    private Diff withKept(Legacy legacy, Diff own, String manifestId) {
        if (legacy.trustedId() == null || (legacy.flagged().isEmpty() && legacy.unseenSince() == null)) {
            return own;
        }
        Manifest trusted = manifests.apply(legacy.trustedId());
        Manifest release = manifests.apply(manifestId);
        // Across harnesses nothing can be shown to have gone.
        List<Finding> kept = trusted.harness().equals(release.harness())
                ? Differ.compare(trusted, release).flagged()
                : legacy.flagged();
        return own.plus(kept.stream()
                .flatMap(finding -> asCarried(finding, legacy).stream())
                .toList());
    }

    /** No manifest shows what was forced or read, so that stays until a release is seen to have lost the code. */
    private static Diff withCodeOf(Legacy legacy, Diff own) {
        CodeSummary code = own.code();
        return own.withCodeOf(code == null ? null : code.withDoubts(legacy.unseenCode()), legacy.flagged());
    }

    private static Legacy withoutWhatIsGone(Legacy legacy, Diff own) {
        CodeSummary code = own.code();
        return code == null
                ? legacy
                : new Legacy(
                        legacy.manifestId(),
                        legacy.trustedId(),
                        legacy.flagged().stream()
                                .filter(finding -> !code.lacks(finding.anchors()))
                                .map(finding -> finding.withAnchors(code.remaining(finding.anchors())))
                                .toList(),
                        legacy.unseenSince(),
                        legacy.unseenCode().stream()
                                .filter(doubt -> doubt.anchors().isEmpty()
                                        ? own.coverage().toolsExercised() == 0
                                        : !code.lacks(doubt.anchors()))
                                .map(doubt -> new CodeSummary.Doubt(doubt.text(), code.remaining(doubt.anchors())))
                                .toList(),
                        legacy.anchor());
    }

    /** Empty for a finding of a kind that nothing in between had, or could have hidden. */
    private static Optional<Finding> asCarried(Finding finding, Legacy legacy) {
        return sameIn(legacy, finding)
                .or(() -> legacy.flagged().stream()
                        .filter(earlier -> earlier.rule().equals(finding.rule()))
                        .flatMap(earlier -> Stream.ofNullable(earlier.since()))
                        .findFirst()
                        .or(() -> Optional.ofNullable(legacy.unseenSince()))
                        .map(finding::carriedFrom));
    }

    private static Optional<Finding> sameIn(Legacy legacy, Finding finding) {
        return legacy.flagged().stream()
                .filter(earlier -> earlier.shows().equals(finding.shows()))
                .findFirst();
    }

    private Optional<Legacy> inheritedBy(Diff own, @Nullable String baselineId) {
        PackageRef from = own.from();
        Legacy known = legacies.get(from);
        if (known != null && (baselineId == null || sameContent(known.manifestId(), baselineId))) {
            return Optional.of(withoutWhatIsGone(known, own));
        }
        // Its baseline was never assessed, or has had other content since.
        return Optional.ofNullable(latest)
                .map(nearest -> new Legacy(
                        nearest.manifestId(),
                        nearest.trustedId(),
                        nearest.flagged(),
                        requireNonNullElse(
                                nearest.unseenSince(),
                                requireNonNullElse(from, own.to()).version()),
                        from == null
                                ? nearest.unseenCode()
                                : Stream.concat(
                                                nearest.unseenCode().stream(),
                                                Stream.of(new CodeSummary.Doubt(
                                                        "the code that came with " + from.version()
                                                                + " was not examined",
                                                        List.of(from.toString()))))
                                        .toList(),
                        nearest.anchor()));
    }

    private boolean sameContent(String oneId, String otherId) {
        return oneId.equals(otherId)
                || manifests
                        .apply(oneId)
                        .artifactDigest()
                        .equals(manifests.apply(otherId).artifactDigest());
    }

    /** Moves past a release. Releases are passed in version order. */
    public void pass(Diff effective, Trust trust, Scan scan) {
        String baselineId = scan.baselineId();
        String manifestId = scan.manifestId();
        Coverage baseline = effective.coverage().from();
        String earliest = baseline != null && baseline.started() && baselineId != null
                ? baselineId
                : effective.coverage().to().started() ? manifestId : null;
        Legacy inherited = inheritedBy(effective, baselineId)
                .orElse(new Legacy(manifestId, null, List.of(), null, List.of(), Anchor.NONE));
        String version = effective.to().version();
        Set<String> ids = new HashSet<>();
        latest = trust != Trust.NONE
                ? new Legacy(
                        manifestId,
                        manifestId,
                        List.of(),
                        null,
                        List.of(),
                        inherited
                                .anchor()
                                .then(new Anchor.Step(manifestId, scan.at(), trust == Trust.APPROVED), window))
                : new Legacy(
                        manifestId,
                        inherited.trustedId() == null ? earliest : inherited.trustedId(),
                        Stream.concat(
                                        inherited.flagged().stream(),
                                        effective.flagged().stream().map(finding -> finding.carriedFrom(version)))
                                .filter(finding -> ids.add(finding.narrowId()))
                                .toList(),
                        inherited.unseenSince() == null
                                        && !effective.coverage().doubts().isEmpty()
                                ? version
                                : inherited.unseenSince(),
                        Optional.ofNullable(effective.code())
                                .map(CodeSummary::doubts)
                                .orElse(inherited.unseenCode()),
                        inherited.anchor());
        legacies.put(effective.to(), latest);
    }
}
