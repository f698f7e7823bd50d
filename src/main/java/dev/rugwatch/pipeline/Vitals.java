package dev.rugwatch.pipeline;

import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.store.ServiceState;
import io.quarkus.logging.Log;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Notices what keeps this process from doing its work although it answers, and says so in the log and in readiness. */
@Singleton
@Readiness
public final class Vitals implements HealthCheck {
    /** PostgreSQL writes its log in files of this size. */
    private static final long LEAST_FREE_BYTES = 16 << 20;

    private final Service service;
    private final ServiceState state;
    // Of its own, since only a watcher has the scheduler.
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("vitals").daemon().factory());
    private volatile List<String> problems = List.of();

    Vitals(Service service, ServiceState state) {
        this.service = service;
        this.state = state;
    }

    void onStart(@Observes StartupEvent event) {
        if (!service.roles().isEmpty()) {
            var _ = timer.scheduleWithFixedDelay(this::check, 0, 2, TimeUnit.SECONDS);
        }
    }

    void onStop(@Observes ShutdownEvent event) {
        timer.shutdownNow();
    }

    private void check() {
        List<String> now = Stream.concat(
                        service.folders().stream()
                                .filter(folder -> freeBytes(folder) < LEAST_FREE_BYTES)
                                .map(folder -> "the disk that holds " + folder + " is full"),
                        databaseProblem().stream())
                .toList();
        now.stream()
                .filter(problem -> !problems.contains(problem))
                .forEach(problem -> Log.warnf("Not ready: %s", problem));
        if (now.isEmpty() && !problems.isEmpty()) {
            Log.info("Ready again");
        }
        problems = now;
    }

    private Optional<String> databaseProblem() {
        try {
            // A worker's role can write to no table, and one that only answers requests may read from a replica.
            if (service.roles().contains(Role.WATCHER)) {
                state.tryWriting();
            }
            return Optional.empty();
        } catch (RugwatchException e) {
            return Optional.of("the database takes no writes");
        }
    }

    /** On the fullest disk that this process writes to. */
    public long freeBytes() {
        return service.folders().stream().mapToLong(Vitals::freeBytes).min().orElse(Long.MAX_VALUE);
    }

    private static long freeBytes(Path folder) {
        File file = folder.toFile();
        // One that has not been made yet has no size.
        return file.getTotalSpace() == 0 ? Long.MAX_VALUE : file.getUsableSpace();
    }

    /** Anyone may ask, so the paths are left to the log. */
    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("Storage").status(problems.isEmpty()).build();
    }
}
