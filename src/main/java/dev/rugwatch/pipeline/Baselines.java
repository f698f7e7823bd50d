package dev.rugwatch.pipeline;

import static java.util.Objects.requireNonNull;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Manifest;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.registry.Release;
import dev.rugwatch.registry.VersionScheme;
import dev.rugwatch.scan.Side;
import dev.rugwatch.store.Job;
import dev.rugwatch.store.JobQueue;
import dev.rugwatch.store.Manifests;
import jakarta.inject.Singleton;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Chooses what a release is compared with: the nearest earlier version that could be observed. */
@Singleton
final class Baselines {
    private final Service service;
    private final Manifests manifests;

    private final JobQueue jobs;

    Baselines(Service service, Manifests manifests, JobQueue jobs) {
        this.jobs = jobs;
        this.service = service;
        this.manifests = manifests;
    }

    Optional<Side> of(Job job) {
        PackageName name = job.release().name();
        Map<String, Manifests.Entry> stored = manifests.of(name);
        List<Manifests.Entry> earlier =
                VersionScheme.of(name)
                        .predecessors(stored.keySet(), job.release().version())
                        .stream()
                        .map(version -> requireNonNull(stored.get(version)))
                        .toList();
        String planned = job.baseline();
        // A stored version that is nearer than the planned one has been unpublished, but people ran it.
        if (planned != null
                && (earlier.isEmpty()
                        || (VersionScheme.of(name).compare(earlier.getFirst().version(), planned) < 0
                                && !wasSetAside(name.at(planned))))) {
            try {
                return Optional.of(Side.of(
                        service.scanner().registries().release(name.at(planned)).asReleased()));
            } catch (BadInputException e) {
                // It is gone and was never scanned, so an earlier one has to do.
            }
        }
        return earlier.stream()
                .filter(Manifests.Entry::started)
                .findFirst()
                .or(() -> earlier.stream().findFirst())
                .map(entry -> side(manifests.get(entry.id())));
    }

    /** What such a release gained was never published, so the next one must show it. */
    private boolean wasSetAside(PackageRef release) {
        return jobs.find(release).filter(job -> job.state() == Job.State.FAILED).isPresent();
    }

    private Side side(Manifest manifest) {
        Supplier<Optional<Release>> release = () -> service.scanner()
                .shelf()
                .recover(manifest)
                .or(() -> manifests
                        .artifact(manifest.artifactDigest())
                        .map(content -> service.scanner()
                                .shelf()
                                .restore(manifest.subject(), manifest.origin(), new ByteArrayInputStream(content))));
        if (!manifest.launch()
                .madeWith(service.overrides().of(manifest.subject().name()))) {
            return release.get()
                    .map(found -> Side.of(found.asReleased()))
                    .orElseGet(() -> Side.of(manifest, Optional::empty));
        }
        return Side.of(manifest, release);
    }
}
