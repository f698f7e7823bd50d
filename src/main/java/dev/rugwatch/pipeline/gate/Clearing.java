package dev.rugwatch.pipeline.gate;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.rugwatch.ecosystem.VersionScheme;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.store.Approvals;
import dev.rugwatch.store.Assessment;
import dev.rugwatch.store.Clearances;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Decides which of a package's releases, and which scans of each, verdicts and approvals let through the gate. */
public final class Clearing {
    private Clearing() {}

    /**
     * @param releases oldest first
     * @param approvals by version, for the content that each has now
     */
    public static List<Clearances.Decided> of(List<Assessment> releases, Map<String, Approvals.Approval> approvals) {
        List<Clearances.Decided> decided = new ArrayList<>();
        boolean superseded = false;
        for (Assessment release : releases.reversed()) {
            String version = release.release().version();
            Optional<Approvals.Approval> approval =
                    Optional.ofNullable(approvals.get(version)).filter(given -> stillHolds(given, release));
            List<String> trees = trees(release, approval);
            boolean prerelease = VersionScheme.of(release.release().name()).isPrerelease(version);
            decided.add(new Clearances.Decided(
                    version,
                    trees,
                    approval.isPresent(),
                    release.scans().firstId(),
                    !superseded
                            && !prerelease
                            && !release.withdrawn()
                            && !trees.contains(release.scans().currentId())));
            superseded |= !trees.isEmpty() && !prerelease;
        }
        return decided;
    }

    /** Newer dependencies that are flagged leave the release cleared with those that it had. */
    private static List<String> trees(Assessment release, Optional<Approvals.Approval> approval) {
        if (approval.isEmpty() && (release.withdrawn() || !release.trusted() || !release.wasSeen())) {
            return List.of();
        }
        Assessment.Scans scans = release.scans();
        return Stream.of(
                        Stream.of(scans.currentId())
                                .filter(id -> release.mayBeLastQuiet()
                                        || scans.quietIds().contains(id)),
                        approval.map(Approvals.Approval::manifest).stream(),
                        scans.quietIds().stream(),
                        Stream.of(scans.firstId()))
                .flatMap(Function.identity())
                .distinct()
                .toList();
    }

    /** It ends with a takedown or a finding that the person did not see. One that came with a later tree is that tree's. */
    private static boolean stillHolds(Approvals.Approval approval, Assessment release) {
        Assessment.Gist seen = requireNonNullElse(approval.gist(), release.gist());
        Set<String> drifted =
                release.scans().drifted().stream().map(Finding::id).collect(toSet());
        return (seen.withdrawn() || !release.withdrawn())
                && release.effective().flagged().stream()
                        .map(Finding::id)
                        .allMatch(id -> seen.findings().contains(id) || drifted.contains(id));
    }
}
