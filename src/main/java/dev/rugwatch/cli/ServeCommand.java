package dev.rugwatch.cli;

import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Overrides;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.Settings;
import dev.rugwatch.pipeline.Service;
import dev.rugwatch.pipeline.Watcher;
import dev.rugwatch.scan.Scanner;
import dev.rugwatch.store.DataFolder;
import dev.rugwatch.store.Database;
import io.quarkus.runtime.Quarkus;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Watch packages, scan each release, and publish a feed and a lookup.",
        footer = "Arguments after -- go to every server that is scanned.")
final class ServeCommand implements Callable<Integer> {
    @Option(names = "--watch", paramLabel = "PKG", description = "A package to watch from now on.")
    List<String> watches = new ArrayList<>();

    @Option(names = "--port", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    int port = 8080;

    @Option(names = "--host", paramLabel = "ADDRESS", description = "Default: ${DEFAULT-VALUE}.")
    String host = "127.0.0.1";

    @Option(names = "--data", paramLabel = "DIR", description = "Where the database and the admin token are kept.")
    @Nullable
    Path data;

    @Mixin
    LaunchFlags launch = new LaunchFlags();

    private final Session session;

    ServeCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() throws IOException {
        Settings settings = session.settings();
        List<PackageName> packages = watches.stream().map(PackageName::parse).toList();

        Overrides overrides = launch.overrides(session);
        Duration pollInterval = settings.duration("RUGWATCH_POLL_INTERVAL", Duration.ofMinutes(5));
        Optional<Database> external = settings.get(Database.SETTING).map(Database::parse);
        requireFreePort();

        // Ctrl-C stops Quarkus, and the JVM then has to wait for the database and the engine to follow.
        CountDownLatch stopped = new CountDownLatch(1);
        AtomicBoolean serving = new AtomicBoolean();
        try (Scanner scanner = new Scanner(settings, session.err()::line)) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> closeUnlessStopped(scanner, stopped, serving.get())));
            scanner.requirePrivileges();
            try (DataFolder folder = DataFolder.open(
                    requireNonNullElse(data, settings.stateFolder().resolve("data")))) {

                String token = settings.get("RUGWATCH_ADMIN_TOKEN").orElseGet(() -> folder.secret("admin-token"));
                Database database = external.orElseGet(folder::startPostgres);
                database.requireReachable();
                packages.stream().filter(name -> !database.watches(name)).forEach(name -> requireKnown(scanner, name));
                scanner.engine();
                serving.set(true);
                return serve(new Service(scanner, overrides, packages, token, this::announce), database, pollInterval);
            }
        } finally {
            stopped.countDown();
        }
    }

    private static void closeUnlessStopped(Scanner scanner, CountDownLatch stopped, boolean serving) {
        if (!Uninterruptibles.awaitUninterruptibly(stopped, Duration.ofSeconds(serving ? 60 : 0))) {
            scanner.close();
        }
    }

    private void requireFreePort() {
        if (port < 1 || port > 65_535) {
            throw new BadInputException("--port takes a number from 1 to 65535");
        }
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(new InetSocketAddress(host, port));
        } catch (IOException e) {
            throw new RugwatchException("cannot listen on " + host + ":" + port, e);
        }
    }

    /** A typing mistake in a new watch stops the start. A registry that is down does not, since polling will try again. */
    private void requireKnown(Scanner scanner, PackageName name) {
        try {
            scanner.registries().index(name);
        } catch (RugwatchException e) {
            session.err().line("warning: " + e.getMessage());
        }
    }

    private void announce() {
        String url = "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
        switch (launch.format) {
            case TEXT -> session.out().line("Rugwatch is serving " + url + "/v1/feed.json");
            case JSON -> session.out().json(Map.of("url", url));
        }
    }

    private int serve(Service service, Database database, Duration pollInterval) {
        System.getProperties().putAll(database.quarkusProperties());
        System.getProperties()
                .putAll(Map.of(
                        "quarkus.http.host",
                        host,
                        "quarkus.http.port",
                        String.valueOf(port),
                        Watcher.INTERVAL_PROPERTY,
                        pollInterval.toString()));
        Service.hand(service);
        AtomicReference<Throwable> failure = new AtomicReference<>();
        Quarkus.run(null, (_, cause) -> failure.set(cause));
        Throwable cause = failure.get();
        if (cause != null) {
            throw new RugwatchException("the service failed", cause);
        }
        return Cli.QUIET;
    }
}
