package dev.rugwatch.scan;

import dev.rugwatch.decoy.Decoy;
import dev.rugwatch.decoy.Home;
import dev.rugwatch.decoy.NpmGateway;
import dev.rugwatch.decoy.PypiGateway;
import dev.rugwatch.decoy.RegistryGateway;
import dev.rugwatch.model.Recipe;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.Settings;
import dev.rugwatch.probe.NetworkNamespace;
import dev.rugwatch.probe.Probe;
import dev.rugwatch.recording.Identity;
import dev.rugwatch.recording.Recording;
import dev.rugwatch.registry.Registries;
import dev.rugwatch.registry.Release;
import dev.rugwatch.sandbox.Command;
import dev.rugwatch.sandbox.Engine;
import dev.rugwatch.sandbox.OutputTail;
import dev.rugwatch.sandbox.Sandbox;
import dev.rugwatch.sandbox.SandboxImage;
import dev.rugwatch.sandbox.SandboxProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A furnished sandbox with the probe and the decoy around it, in which nothing has run yet. */
final class Bench implements AutoCloseable {
    /** Up to this much of the time spent waiting for the registry is not counted against a package. */
    private static final Duration REGISTRY_ALLOWANCE = Duration.ofMinutes(3);

    /** The first process enforces this; the scenario stops earlier, to leave time for collecting. */
    private static final Duration HARD_LIMIT = Duration.ofMinutes(15);

    private static final Duration SCENARIO_LIMIT = Duration.ofMinutes(10);

    final Identity identity;
    final SandboxImage.Contents image;
    final Sandbox sandbox;
    final RegistryGateway gateway;
    final Decoy decoy;
    final Probe probe;
    final Timeline timeline;
    final Waiter pace;
    final Home home;

    private final Deque<Runnable> closers = new ArrayDeque<>();
    private final SortedSet<String> gaps = Collections.synchronizedSortedSet(new TreeSet<>());
    private final List<Recording.Survivor> survivors = new ArrayList<>();
    private final long deadline = System.nanoTime() + SCENARIO_LIMIT.toNanos();

    Bench(Settings settings, Engine engine, Registries registries, Release release, Recipe recipe, int ringBytes) {
        image = engine.image().contents();
        identity = Identities.random(image, release.ref().name());
        timeline = new Timeline(identity, this::gap);
        home = Home.furnish(identity, image.npmRegistry().getHost());
        gateway = switch (identity.ecosystem()) {
            case NPM -> new NpmGateway(registries.npm(), image.npmRegistry().getHost(), release);
            case PYPI -> new PypiGateway(registries.pypi(), image.pypiIndex().getHost(), release);
        };
        try {
            closers.push(gateway::seal);
            gateway.readAhead();
            sandbox = engine.startSandbox(identity, HARD_LIMIT);
            closers.push(sandbox::close);
            probe = new Probe(settings, sandbox.cgroup().folder(), ringBytes, timeline::add);
            closers.push(probe::close);
            NetworkNamespace namespace = new NetworkNamespace(settings, sandbox.hostPid());
            closers.push(namespace::close);
            decoy = new Decoy(namespace, Sandbox.RESOLVER, gateway, recipe.replies(), sandbox.cgroup()::busy);
            closers.push(decoy::close);
            pace = new Waiter(sandbox, decoy);
            sandbox.trust(decoy.certificatePem());
            SandboxShell chores = new SandboxShell(sandbox, identity);
            chores.write(home.files());
            chores.run("""
                    cd "$1"; cp /usr/local/share/samples/* assets; chmod 700 ~/.ssh
                    git init -q -b main --template=; mkdir .git/hooks
                    git add src; git commit -qm 'Start the shop'; git add .; git commit -qm 'Add the notes'
                    echo 'Still to do: prices.' >>docs/notes.md
                    """, identity.workspace());
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Ends every process first, since nothing is recorded while chores run. */
    SandboxShell chores() {
        sandbox.killAll();
        timeline.beginUnobserved();
        return new SandboxShell(sandbox, identity);
    }

    /** Starts an installer, whose stderr is the caller's to read. */
    SandboxProcess startQuietly(Command command) {
        SandboxProcess process = sandbox.spawn(command);
        new OutputTail(process.stdout());
        try {
            process.stdin().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return process;
    }

    /** What a developer's shell would pass on. Nothing of the operator's is in it. */
    Map<String, String> environment() {
        Map<String, String> environment = new HashMap<>(home.environment());
        environment.putAll(Map.of(
                "HOME",
                identity.home(),
                "USER",
                identity.user(),
                "LOGNAME",
                identity.user(),
                "SHELL",
                "/bin/bash",
                "LANG",
                "C.UTF-8",
                "TERM",
                "xterm-256color",
                "PATH",
                "/usr/local/bin:/usr/bin:/bin",
                // Native builds would otherwise download Node's headers.
                "npm_config_nodedir",
                image.nodeHome()));
        Stream.of(
                        "NODE_EXTRA_CA_CERTS",
                        "SSL_CERT_FILE",
                        "CURL_CA_BUNDLE",
                        "REQUESTS_CA_BUNDLE",
                        "GIT_SSL_CAINFO",
                        "AWS_CA_BUNDLE",
                        "GRPC_DEFAULT_SSL_ROOTS_FILE_PATH")
                .forEach(name -> environment.put(name, Sandbox.CERTIFICATES));
        return environment;
    }

    /** Watches whatever a finished program left running, notes what stays, and then ends it all. */
    void outwaitDescendants() {
        Waiter.waitUntil(sandbox::empty, Duration.ofMillis(700));
        pace.idle(Duration.ofSeconds(10));
        sandbox.cgroup().processes().forEach(pid -> survivors.add(new Recording.Survivor(System.nanoTime(), pid)));
        pace.idle(Waiter.IDLE);
        Waiter.waitUntil(sandbox::empty, Duration.ofSeconds(1));
        noteCaps();
        sandbox.killAll();
        pace.settle();
    }

    void noteCaps() {
        sandbox.capsReached().forEach(this::gap);
    }

    /** Why an installer did not finish in its time. */
    RuntimeException installTimedOut() {
        return gateway.waited().compareTo(REGISTRY_ALLOWANCE) > 0
                ? new RugwatchException("the registry was too slow to install from")
                : new Installer.NotInstalledException("installing it took too long", false);
    }

    void gap(String what) {
        gaps.add(what);
    }

    /** False, with a gap, once the scan's time is used up. */
    boolean hasTime() {
        boolean inTime =
                System.nanoTime() < deadline + Math.min(gateway.waited().toNanos(), REGISTRY_ALLOWANCE.toNanos());
        if (!inTime) {
            gap("the scan was cut off after " + SCENARIO_LIMIT.toMinutes() + " minutes");
        }
        return inTime;
    }

    List<String> gaps() {
        return List.copyOf(gaps);
    }

    List<Recording.Survivor> survivors() {
        return survivors;
    }

    @Override
    public void close() {
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
    }
}
