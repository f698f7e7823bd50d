package dev.rugwatch.diff;

import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Scope;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The trusted releases of one line, from the last that a person approved or else from the start of a window. A release
 * is also measured against the first of them, so that steps which are each quiet add up.
 *
 * @param steps oldest first
 */
record Anchor(List<Step> steps) {
    static final Anchor NONE = new Anchor(List.of());

    record Step(String manifestId, Instant scannedAt, boolean approved) {}

    /** The window ends at the last trusted release and not today, so that waiting clears no finding. */
    Anchor then(Step next, Duration window) {
        if (next.approved()) {
            return new Anchor(List.of(next));
        }
        List<Step> all = Stream.concat(steps.stream(), Stream.of(next)).toList();
        int first = 0;
        // The one that people ran when the window began stays.
        while (!all.get(first).approved()
                && first + 1 < all.size()
                && all.get(first + 1).scannedAt().isBefore(next.scannedAt().minus(window))) {
            first++;
        }
        return new Anchor(all.subList(first, all.size()));
    }

    /** What only the whole way shows. The last step, and the way up to it, have been judged and confirmed already. */
    List<Finding> addedUp(String manifestId, Function<String, Manifest> manifests) {
        if (steps.size() < 2) {
            return List.of();
        }
        Manifest release = manifests.apply(manifestId);
        // Another setting switches on other behavior, which is not the package's doing.
        Predicate<Manifest> comparable = other -> other.harness().equals(release.harness())
                && other.coverage().started()
                && other.launch().sameSettingsAs(release.launch());
        Manifest last = manifests.apply(steps.getLast().manifestId());
        if (last.behaviorDigest().equals(release.behaviorDigest())
                && release.unstable().facts().isEmpty()) {
            return List.of();
        }
        return steps.subList(0, steps.size() - 1).stream()
                .map(step -> manifests.apply(step.manifestId()))
                .filter(comparable)
                .findFirst()
                .filter(_ -> comparable.test(last))
                .map(first -> {
                    List<Finding> whole = Differ.compare(first, release).flagged();
                    List<Finding> judged = whole.isEmpty()
                            ? whole
                            : Stream.concat(
                                            Differ.compare(first, last).flagged().stream(),
                                            Differ.compare(last, release).flagged().stream())
                                    .toList();
                    return whole.stream()
                            .filter(finding -> !finding.standing() && !covered(finding, judged))
                            .map(finding -> finding.withEvidence(Stream.concat(
                                            finding.evidence().stream(),
                                            Stream.of(
                                                    "against " + first.subject().version()
                                                            + "; no single release since then showed it"))
                                    .toList()))
                            .toList();
                })
                .orElse(List.of());
    }

    private static boolean covered(Finding finding, List<Finding> others) {
        return Scope.union(others.stream()
                        .filter(other -> other.rule().equals(finding.rule()))
                        .map(Finding::shows))
                .filter(shown -> shown.includes(finding.shows()))
                .isPresent();
    }
}
