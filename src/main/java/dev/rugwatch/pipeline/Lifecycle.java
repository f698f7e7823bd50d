package dev.rugwatch.pipeline;

import dev.rugwatch.model.Setting;
import dev.rugwatch.store.ServiceState;
import dev.rugwatch.store.Watches;
import dev.rugwatch.store.WorkerRole;
import io.quarkus.logging.Log;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Set;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Starts and stops what each role needs besides its scheduled work. */
@Singleton
final class Lifecycle {
    private final Service service;
    private final DataSource database;
    private final Watches watches;
    private @Nullable Worker worker;

    Lifecycle(Service service, DataSource database, Watches watches) {
        this.service = service;
        this.database = database;
        this.watches = watches;
    }

    void onStart(@Observes StartupEvent event) {
        Set<Role> roles = service.roles();
        if (roles.isEmpty()) {
            service.whenReady().run();
            Quarkus.asyncExit();
        }
        if (roles.contains(Role.API) || roles.contains(Role.WATCHER)) {
            service.settings()
                    .get(Setting.WORKER_DB_PASSWORD)
                    .ifPresent(password -> WorkerRole.ensure(database, password));
            service.watches().forEach(watches::add);
        }
        if (roles.contains(Role.WATCHER)) {
            new ServiceState(database).setJobLimit(service.settings().get(Setting.JOB_LIMIT));
        }
        if (roles.equals(Set.of(Role.WORKER)) && WorkerRole.exceededBy(database)) {
            Log.warnf(
                    "This worker's database role can read signing keys. Connect it as %s; see %s.",
                    WorkerRole.NAME, Setting.WORKER_DB_PASSWORD.name());
        }
        if (roles.contains(Role.WORKER)) {
            worker = new Worker(
                    database, service.scanner()::engine, new JobRunner(service.scanner(), service.overrides()));
        }
    }

    void onStop(@Observes ShutdownEvent event) {
        try {
            if (worker != null) {
                worker.close();
            }
        } finally {
            service.scanner().close();
        }
    }
}
