package dev.rugwatch.api;

import dev.rugwatch.pipeline.Service;
import io.quarkus.vertx.http.HttpServerStart;
import jakarta.enterprise.event.ObservesAsync;
import jakarta.inject.Singleton;

/** Tells the command line when the port is open. */
@Singleton
final class Readiness {
    private Readiness() {}

    static void onListening(@ObservesAsync HttpServerStart event, Service service) {
        service.whenReady().run();
    }
}
