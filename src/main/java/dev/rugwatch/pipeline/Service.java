package dev.rugwatch.pipeline;

import static java.util.Objects.requireNonNull;

import dev.rugwatch.model.Overrides;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.scan.Scanner;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/**
 * What the command line prepared before Quarkus started.
 *
 * @param whenReady called once requests are being answered
 */
public record Service(
        Scanner scanner, Overrides overrides, List<PackageName> watches, String adminToken, Runnable whenReady) {
    private static final AtomicReference<Service> HANDED = new AtomicReference<>();

    public static void hand(Service service) {
        HANDED.set(service);
    }

    @Singleton
    static final class Producer {
        @Produces
        @Singleton
        Service service() {
            return requireNonNull(HANDED.get(), "the service is started by `rugwatch serve`");
        }
    }

    @Override
    public String toString() {
        return "Service" + watches;
    }
}
