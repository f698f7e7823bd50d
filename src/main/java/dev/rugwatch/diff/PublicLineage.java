package dev.rugwatch.diff;

import dev.rugwatch.diff.code.CodeDiffer;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Basis;
import dev.rugwatch.finding.CodeSummary;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Level;
import dev.rugwatch.model.PackageRef;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Says what may be shown of the releases that follow a held one. Their behavior is judged by a lineage that never sees
 * a held release. Of what only a held release can show, just the fact that it is there is kept.
 */
public final class PublicLineage {
    private static final String WITHHELD = "details are withheld while an earlier release is being reviewed";

    private final Lineage lineage;
    private final Function<String, Manifest> manifests;
    /** The manifests of the public releases that started, oldest first. */
    private final List<String> baselines;

    private final Set<String> heldVersions = new HashSet<>();
    private final Set<String> heldDoubts = new HashSet<>();

    /** @param before a lineage that has passed the releases before the first held one, and no other */
    public PublicLineage(Lineage before, List<String> baselines, Function<String, Manifest> manifests) {
        lineage = before.copy();
        this.baselines = new ArrayList<>(baselines);
        this.manifests = manifests;
    }

    /**
     * @param own the release against its baseline, as it was scanned
     * @param whole the same with all that it carries on
     */
    public Diff show(Diff own, Diff whole, Lineage.Scan scan) {
        boolean fromHeld = isFromHeld(own);
        Diff observed = (fromHeld
                        ? lineage.carry(fromPublic(own, scan), scan.withoutBaseline())
                        : lineage.carry(own.observed(), scan))
                .observed();
        List<Finding> others = whole.findings().stream()
                .flatMap(finding -> {
                    if (finding.basis() == Basis.OBSERVED) {
                        // Where the public lineage has the same finding, that one is taken.
                        return finding.level().atLeast(Level.REVIEW) ? Stream.of(withheld(finding)) : Stream.empty();
                    }
                    if (finding.rule().equals(CodeDiffer.CODE_CHANGE) && fromHeld) {
                        return Stream.empty();
                    }
                    return Stream.of(
                            heldVersions.contains(finding.since())
                                    ? withheld(finding)
                                    : finding.withAnchors(List.of()));
                })
                .toList();
        CodeSummary code = whole.code();
        Diff shown = observed.plus(others);
        if (code == null) {
            return shown;
        }
        List<CodeSummary.Doubt> doubts = code.doubts().stream()
                .map(doubt -> new CodeSummary.Doubt(
                        heldDoubts.contains(doubt.text())
                                ? "some of its code was not examined; " + WITHHELD
                                : doubt.text(),
                        List.of()))
                .distinct()
                .toList();
        if (!fromHeld) {
            return shown.withCode(code.withOnly(doubts));
        }
        Manifest baseline = observed.from() == null ? null : baselineFor(scan).orElse(null);
        return CodeDiffer.withoutReading(
                shown.withCode(CodeSummary.NONE.withDoubts(doubts)), baseline, manifests.apply(scan.manifestId()));
    }

    private boolean isFromHeld(Diff own) {
        PackageRef from = own.from();
        return from != null && heldVersions.contains(from.version());
    }

    /** A cause is a place in this release, but its hunk has the lines that the held one had there. */
    private Diff fromPublic(Diff own, Lineage.Scan scan) {
        return Differ.compare(baselineFor(scan).orElse(null), manifests.apply(scan.manifestId()))
                .withCausesOf(own.withoutHunks())
                .withIdsOf(own.findings());
    }

    private Optional<Manifest> baselineFor(Lineage.Scan scan) {
        Manifest.Harness harness = manifests.apply(scan.manifestId()).harness();
        return baselines.reversed().stream()
                .findFirst()
                .map(manifests)
                .filter(other -> other.harness().equals(harness));
    }

    private static Finding withheld(Finding finding) {
        return finding.withOnlySummary("It has a finding whose " + WITHHELD);
    }

    public void passHeld(Diff whole) {
        heldVersions.add(whole.to().version());
        Stream.ofNullable(whole.code())
                .flatMap(code -> code.doubts().stream())
                .forEach(doubt -> heldDoubts.add(doubt.text()));
    }

    public void pass(Diff own, Diff shown, Lineage.Trust trust, Lineage.Scan scan) {
        lineage.pass(shown.observed(), trust, isFromHeld(own) ? scan.withoutBaseline() : scan);
        if (shown.coverage().to().started()) {
            baselines.add(scan.manifestId());
        }
    }
}
