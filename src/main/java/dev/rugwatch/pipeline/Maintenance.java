package dev.rugwatch.pipeline;

import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import dev.rugwatch.store.JobQueue;
import dev.rugwatch.store.Retention;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;

/** Applies the retention settings, and gives scans that failed long ago another try. */
@Singleton
final class Maintenance {
    /** An empty age keeps for ever. */
    record Ages(Optional<Duration> archives, Optional<Duration> evidence, Duration retry) {
        static Ages of(Settings settings) {
            return new Ages(
                    settings.get(Setting.KEEP_ARCHIVES),
                    settings.get(Setting.KEEP_EVIDENCE),
                    settings.get(Setting.RETRY_AFTER));
        }
    }

    private final Ages ages;
    private final Retention retention;
    private final JobQueue jobs;

    Maintenance(Settings settings, Retention retention, JobQueue jobs) {
        ages = Ages.of(settings);
        this.retention = retention;
        this.jobs = jobs;
    }

    @Scheduled(every = "10m", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void expire() {
        ages.archives().ifPresent(retention::dropArchivesOlderThan);
        ages.evidence().ifPresent(retention::dropEvidenceOlderThan);
    }

    @Scheduled(every = "2s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void retry() {
        jobs.retryFailuresOlderThan(ages.retry());
    }
}
