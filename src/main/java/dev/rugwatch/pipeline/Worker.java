package dev.rugwatch.pipeline;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Diff;
import dev.rugwatch.model.Manifest;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.registry.Release;
import dev.rugwatch.scan.Comparer;
import dev.rugwatch.scan.Side;
import dev.rugwatch.store.Acknowledgements;
import dev.rugwatch.store.Job;
import dev.rugwatch.store.JobQueue;
import dev.rugwatch.store.Manifests;
import dev.rugwatch.store.Publications;
import io.quarkus.logging.Log;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.scheduler.Scheduled;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Takes jobs off the queue: scan, diff, publish. */
@Singleton
final class Worker {
    private final String name = UUID.randomUUID().toString();
    private final Service service;
    private final JobQueue jobs;
    private final Baselines baselines;
    private final Manifests manifests;
    private final Publications publications;
    private final Acknowledgements acknowledgements;
    private volatile @Nullable Job current;
    private volatile boolean stopping;

    Worker(
            Service service,
            JobQueue jobs,
            Baselines baselines,
            Manifests manifests,
            Publications publications,
            Acknowledgements acknowledgements) {
        this.service = service;
        this.jobs = jobs;
        this.baselines = baselines;
        this.manifests = manifests;
        this.publications = publications;
        this.acknowledgements = acknowledgements;
    }

    @Scheduled(every = "1s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void work() {
        for (Optional<Job> job = claim(); job.isPresent(); job = claim()) {
            current = job.get();
            try {
                process(job.get());
            } catch (RuntimeException e) {
                if (!stopping) {
                    boolean expected = e instanceof RugwatchException || e instanceof BadInputException;
                    String error = expected ? String.valueOf(e.getMessage()) : e.toString();
                    Log.warnf(
                            expected ? null : e, "Cannot scan %s: %s", job.get().release(), PlainText.visible(error));
                    jobs.fail(job.get().id(), name, error);
                }
            } finally {
                current = null;
            }
        }
    }

    private synchronized Optional<Job> claim() {
        return stopping ? Optional.empty() : jobs.claim(name);
    }

    private void process(Job job) {
        Release release = fetch(job.release());
        Comparer.Result result = new Comparer(
                        service.scanner(), service.overrides().of(job.release().name()))
                .compare(baselines.of(job).orElse(null), Side.of(job.asReleased() ? release.asReleased() : release));
        Diff diff =
                result.diff().acknowledging(acknowledgements.of(job.release().name()), Instant.now());
        if (publications.publish(job, name, result.before(), result.after(), diff)) {
            Log.infof("%s: %s", job.release(), diff.verdict().label());
        }
    }

    /** The archive is kept before anything else, because a bad release is soon unpublished. */
    private Release fetch(PackageRef ref) {
        try {
            Release release = service.scanner().registries().release(ref);
            manifests.keepArtifact(ref, release.integrity().digest(), release.archive());
            return release;
        } catch (BadInputException gone) {
            return service.scanner()
                    .shelf()
                    .restore(
                            ref,
                            new Manifest.Origin(null, null, null, null, null),
                            new ByteArrayInputStream(manifests.artifact(ref).orElseThrow(() -> gone)));
        }
    }

    @Scheduled(every = "5s")
    void renewLease() {
        Job job = current;
        if (job != null && !stopping) {
            jobs.renew(job.id(), name);
        }
    }

    synchronized void onStop(@Observes ShutdownEvent event) {
        stopping = true;
        try {
            jobs.handBack(name);
        } finally {
            service.scanner().close();
        }
    }
}
