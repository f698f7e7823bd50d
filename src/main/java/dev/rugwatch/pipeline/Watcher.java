package dev.rugwatch.pipeline;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.registry.PackageIndex;
import dev.rugwatch.store.Job;
import dev.rugwatch.store.JobQueue;
import dev.rugwatch.store.Watches;
import io.quarkus.logging.Log;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.scheduler.Scheduled;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Polls the registry for watched packages and queues every version that it has not seen. */
@Singleton
public final class Watcher {
    public static final String INTERVAL_PROPERTY = "rugwatch.poll-interval";

    private final Service service;
    private final Watches watches;
    private final JobQueue jobs;

    Watcher(Service service, Watches watches, JobQueue jobs) {
        this.service = service;
        this.watches = watches;
        this.jobs = jobs;
    }

    void onStart(@Observes StartupEvent event) {
        service.watches().forEach(watches::add);
    }

    @Scheduled(every = "${" + INTERVAL_PROPERTY + "}", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void pollAll() {
        for (Watches.Watch watch : watches.all()) {
            try {
                reconcile(service.scanner().registries().index(watch.name()));
            } catch (BadInputException | RugwatchException e) {
                String error = String.valueOf(e.getMessage());
                if (!error.equals(watch.error())) {
                    Log.warnf("Cannot poll %s: %s", watch.name(), PlainText.visible(error));
                }
                watches.recordFailure(watch.name(), error);
            }
        }
    }

    public void watch(PackageName name) {
        PackageIndex index = service.scanner().registries().index(name);
        watches.add(name);
        reconcile(index);
    }

    /** Queues one release, watched or not, or gives one that was set aside another go. */
    public Job request(PackageRef ref) {
        PackageIndex index = service.scanner().registries().index(ref.name());
        PackageRef release = ref.name().at(index.require(ref.version()));
        queue(index, ReleasePlan.of(index, release.version()));
        jobs.retry(release);
        return jobs.find(release).orElseThrow();
    }

    private void reconcile(PackageIndex index) {
        watches.reconcile(
                index.name(),
                index.orderedVersions().stream()
                        .map(version -> ReleasePlan.edition(index, version))
                        .collect(toSet()),
                index.tags(),
                known -> ReleasePlan.of(index, known).forEach(plan -> queue(index, plan)));
    }

    private void queue(PackageIndex index, ReleasePlan plan) {
        jobs.add(
                index.name().at(plan.version()), index.integrityOf(plan.version()), plan.baseline(), plan.asReleased());
    }
}
