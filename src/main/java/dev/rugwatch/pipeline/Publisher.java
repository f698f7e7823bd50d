package dev.rugwatch.pipeline;

import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.store.Assessments;
import dev.rugwatch.store.ChangeListener;
import dev.rugwatch.store.JobQueue;
import dev.rugwatch.store.Outages;
import io.quarkus.logging.Log;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.scheduler.Scheduled;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Checks what workers hand in and publishes it, and lets holds and acknowledgements run out. */
@Singleton
final class Publisher {
    private static final Duration LONGEST_REST = Duration.ofMillis(500);

    private final JobQueue jobs;
    private final Assessments assessments;
    private final Assessor assessor;

    private volatile boolean stopping;

    private final ChangeListener notices;

    Publisher(JobQueue jobs, Assessments assessments, Assessor assessor, ChangeListener notices) {
        this.notices = notices;
        this.jobs = jobs;
        this.assessments = assessments;
        this.assessor = assessor;
    }

    /** A package's next job waits for this, so it runs for good. The schedule only starts it again after a failure. */
    @Scheduled(every = "1s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void publishResults() {
        while (!stopping) {
            long seen = notices.count();
            jobs.submissions().forEach(this::publish);
            notices.awaitChange(seen, LONGEST_REST);
        }
    }

    /** The manifests, the assessment, the feed item, the alerts and the end of the job commit together. */
    private void publish(long id) {
        try {
            QuarkusTransaction.requiringNew().run(() -> {
                assessments.lockForPublishing();
                jobs.take(id)
                        .ifPresent(submission -> ResultCheck.check(submission.job(), submission.document())
                                .ifPresent(result -> assessor.accept(submission.job(), result)));
            });
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            if (Outages.caused(e)) {
                throw new RugwatchException("a result waits for the database", e);
            }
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
        notices.note();
    }
}
