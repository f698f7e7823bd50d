package dev.rugwatch.pipeline;

import static java.util.Objects.requireNonNull;

import dev.rugwatch.compare.Scanner;
import dev.rugwatch.ecosystem.PackageManager;
import dev.rugwatch.feed.FeedSettings;
import dev.rugwatch.feed.Targets;
import dev.rugwatch.launch.Overrides;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import dev.rugwatch.store.Database;
import io.quarkus.runtime.Quarkus;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/**
 * What the command line prepared before Quarkus started.
 *
 * @param roles none for a command that only reads the database
 * @param address what links in messages begin with
 * @param folders those that it writes to
 * @param whenReady called once requests are being answered, or with no roles once the database can be read
 */
public record Service(
        Settings settings,
        InstantSource clock,
        Set<Role> roles,
        Scanner scanner,
        Overrides overrides,
        List<PackageName> watches,
        String adminToken,
        Optional<String> address,
        List<Path> folders,
        Runnable whenReady) {
    private static final AtomicReference<Service> HANDED = new AtomicReference<>();

    /** Reads every setting of the service, so that a mistake stops it before anything has started. */
    public static void check(Settings settings) {
        var _ = List.of(
                settings.get(Role.SETTING),
                Pacing.of(settings),
                Maintenance.Ages.of(settings),
                Disclosure.of(settings),
                FeedSettings.of(settings),
                Targets.of(settings),
                settings.get(Setting.JOB_LIMIT),
                settings.get(Setting.TRUST_WINDOW),
                settings.get(Setting.REQUESTS_PER_MINUTE),
                settings.get(Setting.GATE_MIN_AGE),
                settings.get(Setting.GATE_REMIND_AFTER),
                settings.get(Setting.HOLD));
        PackageManager.all().forEach(manager -> manager.checkSettings(settings));
    }

    /** Runs until it is stopped. */
    public void run(Database database, Map<String, String> properties) {
        System.getProperties().putAll(database.quarkusProperties());
        System.getProperties().putAll(properties);
        // A worker's database role can neither see nor change the schema.
        System.setProperty("quarkus.flyway.migrate-at-start", String.valueOf(!roles.equals(Set.of(Role.WORKER))));
        System.setProperty("quarkus.scheduler.enabled", String.valueOf(roles.contains(Role.WATCHER)));
        HANDED.set(this);
        AtomicReference<Throwable> failure = new AtomicReference<>();
        Quarkus.run(null, (_, cause) -> failure.set(cause));
        Throwable cause = failure.get();
        if (cause != null) {
            throw new RugwatchException("the service failed", cause);
        }
    }

    @Singleton
    static final class Producer {
        @Produces
        @Singleton
        Service service() {
            return requireNonNull(HANDED.get(), "the service is started by `rugwatch serve`");
        }

        @Produces
        @Singleton
        Settings settings() {
            return service().settings();
        }

        @Produces
        @Singleton
        InstantSource clock() {
            return service().clock();
        }
    }

    @Override
    public String toString() {
        return "Service" + roles;
    }
}
