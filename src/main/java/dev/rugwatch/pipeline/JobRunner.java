package dev.rugwatch.pipeline;

import static java.util.Objects.requireNonNull;

import dev.rugwatch.compare.Comparer;
import dev.rugwatch.compare.Scanner;
import dev.rugwatch.compare.Side;
import dev.rugwatch.ecosystem.VersionScheme;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.launch.LaunchOptions;
import dev.rugwatch.launch.Overrides;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.registry.Integrity;
import dev.rugwatch.registry.NotYetException;
import dev.rugwatch.registry.Release;
import dev.rugwatch.store.Job;
import dev.rugwatch.store.Lease;
import dev.rugwatch.store.ScanResult;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Does one job: chooses the baseline, scans and compares. */
public record JobRunner(Scanner scanner, Overrides overrides) implements Function<Lease, ScanResult> {
    @Override
    public ScanResult apply(Lease lease) {
        Job job = lease.job();
        LaunchOptions options = overrides.of(job.release().name());
        Map<String, Lease.Stored> stored = lease.manifests();
        Release release = fetch(lease);
        if (Integrity.parse(job.integrity())
                .filter(listed -> !listed.matches(release.archive()))
                .isPresent()) {
            throw new RugwatchException("the registry serves other content for " + job.release() + " than it listed");
        }
        Optional<Side> baseline;
        if (job.drift()) {
            Manifest current = lease.manifest(
                    requireNonNull(stored.get(job.release().version())).id());
            // Other content under the same version has a job of its own.
            if (!current.artifactDigest().equals(release.integrity().digest())
                    || scanner.resolvesAs(current, release)) {
                return ScanResult.NOTHING_MOVED;
            }
            baseline = Optional.of(side(lease, current, options));
        } else {
            baseline = baseline(lease, stored, options);
        }
        Comparer.Result result = new Comparer(scanner, options)
                .compare(baseline.orElse(null), Side.of(job.asReleased() ? release.asReleased() : release));
        return new ScanResult(result.before(), result.after(), result.diff());
    }

    /** The archive is kept before anything else, because a bad release is soon unpublished. */
    private Release fetch(Lease lease) {
        PackageRef ref = lease.job().release();
        try {
            Release release = scanner.registries().release(ref);
            lease.keepArtifact(release.archive());
            return release;
        } catch (BadInputException | NotYetException gone) {
            return kept(lease, ref, null, Manifest.Origin.of(null)).orElseThrow(() -> gone);
        }
    }

    private Optional<Release> kept(Lease lease, PackageRef ref, @Nullable String digest, Manifest.Origin origin) {
        return lease.artifact(ref.version(), digest)
                .map(content -> scanner.localReleases().restore(ref, origin, new ByteArrayInputStream(content)));
    }

    /** The nearest earlier version that could be observed. */
    private Optional<Side> baseline(Lease lease, Map<String, Lease.Stored> stored, LaunchOptions options) {
        PackageRef release = lease.job().release();
        VersionScheme scheme = VersionScheme.of(release.name());
        List<Lease.Stored> earlier = scheme.predecessors(stored.keySet(), release.version()).stream()
                .map(version -> requireNonNull(stored.get(version)))
                .toList();
        String planned = lease.job().baseline();
        // A stored version that is nearer than the planned one has been unpublished, but people ran it.
        if (planned != null
                && (earlier.isEmpty() || scheme.compare(earlier.getFirst().version(), planned) < 0)) {
            try {
                return Optional.of(Side.of(
                        scanner.registries().release(release.name().at(planned)).asReleased()));
            } catch (BadInputException e) {
                // It is gone and was never scanned, so an earlier one has to do.
            }
        }
        return earlier.stream()
                .filter(Lease.Stored::started)
                .findFirst()
                .or(() -> earlier.stream().findFirst())
                .map(entry -> side(lease, lease.manifest(entry.id()), options));
    }

    private Side side(Lease lease, Manifest manifest, LaunchOptions options) {
        Supplier<Optional<Release>> release = () -> scanner.localReleases()
                .recover(manifest)
                .or(() -> kept(lease, manifest.subject(), manifest.artifactDigest(), manifest.origin()));
        if (options.wereUsedIn(manifest.launch())) {
            return Side.of(manifest, release);
        }
        return release.get()
                .map(found -> Side.of(found.asReleased()))
                .orElseGet(() -> Side.of(manifest, Optional::empty));
    }
}
