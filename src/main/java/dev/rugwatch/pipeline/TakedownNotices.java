package dev.rugwatch.pipeline;

import dev.rugwatch.feed.TakedownFindings;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.store.Assessments;
import dev.rugwatch.store.Takedowns;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;

/** Announces each takedown once for each server that it touches, and once more if it is lifted. */
@Singleton
class TakedownNotices {
    private final Takedowns takedowns;
    private final Assessments assessments;
    private final Announcer announcer;

    TakedownNotices(Takedowns takedowns, Assessments assessments, Announcer announcer) {
        this.takedowns = takedowns;
        this.assessments = assessments;
        this.announcer = announcer;
    }

    @Scheduled(every = "1s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    @Transactional
    void announce() {
        takedowns
                .claimNew()
                .forEach(notice ->
                        correct(notice.release(), List.of(TakedownFindings.of(notice.release(), notice.takedown()))));
        takedowns.claimLifted().forEach(release -> correct(release, List.of()));
    }

    private void correct(PackageRef release, List<Finding> added) {
        assessments.lockForPublishing();
        assessments
                .find(release)
                .ifPresent(assessment -> announcer.correctForAll(
                        assessment, assessment.effective().plus(added)));
    }
}
