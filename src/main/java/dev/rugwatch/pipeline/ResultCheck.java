package dev.rugwatch.pipeline;

import dev.rugwatch.compare.Comparer;
import dev.rugwatch.diff.Differ;
import dev.rugwatch.ecosystem.VersionScheme;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.store.Job;
import dev.rugwatch.store.ScanResult;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A worker runs hostile code, so its result may speak only of its own job, and its verdict is worked out again. */
final class ResultCheck {
    private ResultCheck() {}

    /** Empty for a drift check that found nothing moved. */
    static Optional<Comparer.Result> check(Job job, String document) {
        ScanResult result = Json.read(document, ScanResult.class);
        Manifest before = result.before();
        Manifest after = result.after();
        Diff claimed = result.diff();
        if (after == null || claimed == null) {
            require(job.drift(), "it holds no manifest");
            return Optional.empty();
        }
        PackageRef release = job.release();
        require(after.subject().equals(release), "its manifest is of another release");
        if (before != null) {
            require(before.subject().name().equals(release.name()), "its baseline is of another package");
            int order =
                    VersionScheme.of(release.name()).compare(before.subject().version(), release.version());
            require(job.drift() ? order == 0 : order < 0, "its baseline is not an earlier release");
        }
        for (Manifest manifest :
                Stream.of(before, after).filter(Objects::nonNull).toList()) {
            require(
                    manifest.id()
                                    .equals(Manifest.idOf(
                                            manifest.subject(),
                                            manifest.artifactDigest(),
                                            manifest.dependenciesDigest(),
                                            manifest.launch(),
                                            manifest.harness()))
                            && manifest.behaviorDigest().equals(Json.digest(manifest.behavior()))
                            && manifest.artifactDigest().matches("sha(256|512):\\p{XDigit}+"),
                    "a manifest does not match its digests");
        }
        return Optional.of(new Comparer.Result(
                before,
                after,
                Differ.compare(before, after).withCausesOf(claimed).withCodeOf(claimed)));
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new RugwatchException(otherwise);
        }
    }
}
