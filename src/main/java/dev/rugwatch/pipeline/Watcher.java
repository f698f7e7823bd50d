package dev.rugwatch.pipeline;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.registry.Packument;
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
                reconcile(service.scanner().registry().packument(watch.name()));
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
        Packument index = service.scanner().registry().packument(name);
        watches.add(name);
        reconcile(index);
    }

    /** Queues one release, watched or not, or gives one that was set aside another go. */
    public Job request(PackageRef ref) {
        Packument index = service.scanner().registry().packument(ref.name());
        PackageRef release = ref.name()
                .at(index.resolve(ref.version())
                        .orElseThrow(
                                () -> new BadInputException(ref.name() + " has no version or tag " + ref.version())));
        queue(index, ReleasePlan.of(index, release.version()));
        jobs.retry(release);
        return jobs.find(release).orElseThrow();
    }

    private void reconcile(Packument index) {
        watches.reconcile(
                index.name(),
                index.versions().keySet().stream()
                        .map(version -> ReleasePlan.edition(index, version))
                        .collect(toSet()),
                index.tags(),
                known -> ReleasePlan.of(index, known).forEach(plan -> queue(index, plan)));
    }

    private void queue(Packument index, ReleasePlan plan) {
        jobs.add(
                index.name().at(plan.version()), index.integrityOf(plan.version()), plan.baseline(), plan.asReleased());
    }
}
