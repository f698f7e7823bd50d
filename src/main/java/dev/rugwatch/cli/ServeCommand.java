package dev.rugwatch.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.rugwatch.compare.Scanner;
import dev.rugwatch.feed.FeedSettings;
import dev.rugwatch.launch.Overrides;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import dev.rugwatch.pipeline.Role;
import dev.rugwatch.pipeline.Service;
import dev.rugwatch.store.DataFolder;
import dev.rugwatch.store.Database;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Watch packages, scan each release, and publish a feed, a lookup and alerts.",
        footer = "Arguments after -- go to every server that is scanned.")
final class ServeCommand implements Callable<Integer> {
    /** A worker may start before its role has been made. */
    private static final Duration WORKERS_PATIENCE = Duration.ofMinutes(2);

    private static final int SHORTEST_GOOD_TOKEN = 20;

    @Option(names = "--watch", paramLabel = "PKG", description = "A package to watch from now on.")
    List<String> watches = new ArrayList<>();

    @Option(names = "--watch-list", paramLabel = "FILE", description = "The same for each line of a file.")
    List<Path> watchLists = new ArrayList<>();

    @Option(names = "--port", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    int port = 8080;

    @Option(names = "--host", paramLabel = "ADDRESS", description = "Default: ${DEFAULT-VALUE}.")
    String host = "127.0.0.1";

    @Option(names = "--data", paramLabel = "DIR", description = "Where the database and the admin token are kept.")
    @Nullable
    Path data;

    @Mixin
    LaunchFlags launch = new LaunchFlags();

    @Mixin
    FormatFlag output = new FormatFlag();

    private final Session session;

    ServeCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() throws IOException {
        Settings settings = session.settings();
        Service.check(settings);
        Set<Role> roles = settings.get(Role.SETTING);
        List<PackageName> named = watches.stream().map(PackageName::parse).toList();
        List<PackageName> packages = Stream.concat(
                        named.stream(), watchLists.stream().flatMap(file -> UserFiles.packages(file).stream()))
                .toList();
        Overrides overrides = launch.overrides(session);
        Optional<Database> external = settings.get(Setting.DB_URL).map(Database::parse);
        boolean onlyWorker = roles.equals(Set.of(Role.WORKER));
        if (onlyWorker && (external.isEmpty() || !packages.isEmpty())) {
            throw new BadInputException("a worker alone needs " + Setting.DB_URL.name() + ", and cannot add watches");
        }
        Optional<String> givenToken = settings.get(Setting.ADMIN_TOKEN);
        boolean needsFolder = external.isEmpty() || (roles.contains(Role.API) && givenToken.isEmpty());
        requireFreePort();

        // Ctrl-C stops Quarkus, and the JVM then has to wait for the database and the engine to follow.
        CountDownLatch stopped = new CountDownLatch(1);
        AtomicBoolean serving = new AtomicBoolean();
        try (Scanner scanner = new Scanner(settings, session.err()::line)) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> closeUnlessStopped(scanner, stopped, serving.get())));
            if (roles.contains(Role.WORKER)) {
                scanner.requirePrivileges();
            }
            try (DataFolder folder = needsFolder ? DataFolder.open(DataFolder.choose(data, settings)) : null) {
                String token = roles.contains(Role.API)
                        ? givenToken.orElseGet(() -> requireNonNull(folder).secret("admin-token"))
                        : "";
                Database database =
                        external.orElseGet(() -> requireNonNull(folder).startPostgres());
                database.awaitReachable(onlyWorker ? WORKERS_PATIENCE : Duration.ZERO, session.err()::line);
                named.stream().filter(name -> !database.watches(name)).forEach(name -> requireKnown(scanner, name));
                if (roles.contains(Role.WORKER)) {
                    scanner.engine();
                }
                Optional<String> address = address(roles);
                warnings(roles, token, address).forEach(warning -> session.err().line("warning: " + warning));
                serving.set(true);
                new Service(
                                settings,
                                session.clock(),
                                roles,
                                scanner,
                                overrides,
                                packages,
                                token,
                                address,
                                Stream.concat(
                                                Stream.of(settings.get(Setting.STATE_FOLDER)),
                                                Stream.of(DataFolder.choose(data, settings))
                                                        .filter(_ -> external.isEmpty()))
                                        .toList(),
                                () -> announce(roles))
                        .run(database, Map.of("quarkus.http.host", host, "quarkus.http.port", String.valueOf(port)));
                return Cli.QUIET;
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

    private String url() {
        return "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    /** Empty if this process cannot know where the pages are. */
    private Optional<String> address(Set<Role> roles) throws UnknownHostException {
        boolean known = roles.contains(Role.API) && !InetAddress.getByName(host).isAnyLocalAddress();
        return FeedSettings.of(session.settings())
                .publicUrl()
                .or(() -> Optional.of(url()).filter(_ -> known));
    }

    static List<String> warnings(Set<Role> roles, String token, Optional<String> address) {
        List<String> warnings = new ArrayList<>();
        if (roles.contains(Role.API)
                && (token.length() < SHORTEST_GOOD_TOKEN
                        || token.chars().distinct().count() < 8)) {
            warnings.add(
                    "the admin token is easy to guess; use at least " + SHORTEST_GOOD_TOKEN + " random characters");
        }
        if (address.isEmpty() && !roles.equals(Set.of(Role.WORKER))) {
            warnings.add("messages will have no links, since this process "
                    + (roles.contains(Role.API) ? "listens on every address" : "serves no pages") + "; set "
                    + Setting.PUBLIC_URL.name());
        }
        return warnings;
    }

    private void announce(Set<Role> roles) {
        String url = url();
        switch (output.format) {
            case TEXT ->
                session.out()
                        .line("Rugwatch is serving " + url
                                + (roles.contains(Role.API) ? "/v1/feed.json" : "/q/health"));
            case JSON -> session.out().json(Map.of("url", url));
        }
    }
}
