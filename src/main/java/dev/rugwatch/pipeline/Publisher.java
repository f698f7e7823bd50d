package dev.rugwatch.pipeline;

import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.store.Assessments;
import dev.rugwatch.store.JobQueue;
import io.quarkus.logging.Log;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.scheduler.Scheduled;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Checks what workers hand in and publishes it, and lets holds and acknowledgements run out. */
@Singleton
final class Publisher {
    private static final Duration LINGER = Duration.ofMillis(900);
    private static final Duration REST = Duration.ofMillis(40);

    private final JobQueue jobs;
    private final Assessments assessments;
    private final Assessor assessor;

    private volatile boolean stopping;

    Publisher(JobQueue jobs, Assessments assessments, Assessor assessor) {
        this.jobs = jobs;
        this.assessments = assessments;
        this.assessor = assessor;
    }

    /** A package's next job waits for this, so while results keep coming it does not wait for the next tick. */
    @Scheduled(every = "1s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void publishResults() {
        long until = System.nanoTime();
        do {
            for (long id : jobs.submissions()) {
                publish(id);
                until = System.nanoTime() + LINGER.toNanos();
            }
            LockSupport.parkNanos(REST.toNanos());
        } while (System.nanoTime() < until && !stopping);
    }

    /** The manifests, the assessment, the feed item, the alerts and the end of the job commit together. */
    private void publish(long id) {
        try {
            QuarkusTransaction.requiringNew().run(() -> {
                assessments.lockForPublishing();
                jobs.take(id)
                        .ifPresent(submission -> Vetting.check(submission.job(), submission.document())
                                .ifPresent(result -> assessor.accept(submission.job(), result)));
            });
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            String error = "its result could not be used: " + RugwatchException.describe(e);
            Log.warn(PlainText.visible(error));
            jobs.reject(id, error);
        }
    }

    @Scheduled(every = "1s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void revisit() {
        assessments.due().forEach(assessor::reassess);
    }

    void onStop(@Observes ShutdownEvent event) {
        stopping = true;
    }
}
