package dev.rugwatch.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.command.InspectContainerResponse;
import com.github.dockerjava.api.command.InspectImageResponse;
import com.github.dockerjava.api.exception.DockerException;
import com.github.dockerjava.api.model.Container;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.Info;
import com.github.dockerjava.api.model.Version;
import com.github.dockerjava.core.DefaultDockerClientConfig;
import com.github.dockerjava.core.DockerClientConfig;
import com.github.dockerjava.core.DockerClientImpl;
import com.github.dockerjava.zerodep.ZerodepDockerHttpClient;
import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import dev.rugwatch.model.Kernel;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import dev.rugwatch.recording.Identity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Docker engine on this machine with the sandbox image in it. Closing it removes this process's containers. */
public final class Engine implements AutoCloseable {
    static final String OWNER_LABEL = "dev.rugwatch.owner";
    private static final Path SYSTEM_SOCKET = Path.of("/var/run/docker.sock");

    /** Containers that could not be removed while the engine was down. They outlive the connection to it. */
    private static final Set<String> ABANDONED = ConcurrentHashMap.newKeySet();

    private final DockerClient docker;
    private final @Nullable PrivateEngine privateEngine;
    private final ExecutorService remover = Executors.newVirtualThreadPerTaskExecutor();
    private final SandboxImage image;
    private final Supplier<SandboxImage> withBrowser;
    private final Path state;
    private volatile boolean closed;

    private Engine(
            DockerClient docker,
            @Nullable PrivateEngine privateEngine,
            SandboxImage image,
            Supplier<SandboxImage> withBrowser,
            Path state) {
        this.state = state;
        this.withBrowser = Suppliers.memoize(withBrowser::get);
        this.docker = docker;
        this.privateEngine = privateEngine;
        this.image = image;
    }

    /** Uses `DOCKER_HOST`, else the system's engine, else a private one, and builds the image if it is stale. */
    public static Engine open(Settings settings, Consumer<String> progress) {
        Kernel.running().requireFit();
        return open(settings, progress, 3);
    }

    private static Engine open(Settings settings, Consumer<String> progress, int attempts) {
        Optional<String> configured = settings.variable("DOCKER_HOST");
        PrivateEngine started =
                configured.isPresent() || listening(SYSTEM_SOCKET) ? null : startPrivate(settings, progress);
        try {
            DockerClient docker =
                    connect(configured.orElse("unix://" + (started == null ? SYSTEM_SOCKET : started.socket())));
            EngineFitness.require(docker);
            removeContainers(docker, owner -> !ownerIsAlive(owner));
            SandboxImage image = SandboxImage.ensure(docker, settings, progress);
            return new Engine(
                    docker,
                    started,
                    image,
                    () -> image.withBrowser(docker, settings, progress),
                    settings.get(Setting.STATE_FOLDER));
        } catch (RuntimeException e) {
            // It may have been dying when it was found to be listening.
            boolean died = started != null && !listening(started.socket());
            release(started);
            if (died && attempts > 1) {
                return open(settings, progress, attempts - 1);
            }
            throw e;
        }
    }

    private static PrivateEngine startPrivate(Settings settings, Consumer<String> progress) {
        try {
            return new PrivateEngine(settings, progress);
        } catch (IOException e) {
            throw new RugwatchException(
                    "no Docker engine is running, and a private one did not start (see `rugwatch doctor`)", e);
        }
    }

    /** Connects to nothing. */
    public static void warmUp() {
        try (DockerClient _ = clientOf("unix://" + SYSTEM_SOCKET)) {
            Stream.of(
                            Info.class,
                            Version.class,
                            Container.class,
                            InspectImageResponse.class,
                            InspectContainerResponse.class)
                    .forEach(DockerClientConfig.getDefaultObjectMapper()::readerFor);
            var _ = DockerClientConfig.getDefaultObjectMapper().writeValueAsString(HostConfig.newHostConfig());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static DockerClient clientOf(String address) {
        DefaultDockerClientConfig config = DefaultDockerClientConfig.createDefaultConfigBuilder()
                .withDockerHost(address)
                .build();
        return DockerClientImpl.getInstance(
                config,
                new ZerodepDockerHttpClient.Builder()
                        .dockerHost(config.getDockerHost())
                        .sslConfig(config.getSSLConfig())
                        .connectionTimeout(Duration.ofSeconds(10))
                        .responseTimeout(Duration.ofMinutes(10))
                        .build());
    }

    private static DockerClient connect(String address) {
        try {
            DockerClient docker = clientOf(address);
            docker.pingCmd().exec();
            return docker;
        } catch (RuntimeException e) {
            throw new RugwatchException("cannot reach the Docker engine at " + address, e);
        }
    }

    static boolean listening(Path socket) {
        try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
            return channel.isConnected();
        } catch (IOException e) {
            return false;
        }
    }

    /** A process id with its start time, because ids are used again. */
    static String owner() {
        return owner(ProcessHandle.current().pid()).orElseThrow();
    }

    private static Optional<String> owner(long pid) {
        try {
            String status = Files.readString(Path.of("/proc/" + pid + "/stat"), ISO_8859_1);
            return Optional.of(pid + ":"
                    + Splitter.on(' ')
                            .splitToList(status.substring(status.lastIndexOf(')') + 2))
                            .get(19));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static boolean ownerIsAlive(String owner) {
        return owner.matches("\\d{1,9}:\\d+")
                && owner(Long.parseLong(owner.substring(0, owner.indexOf(':')))).equals(Optional.of(owner));
    }

    private static void removeContainers(DockerClient docker, Predicate<String> ofOwner) {
        docker.listContainersCmd().withShowAll(true).withLabelFilter(List.of(OWNER_LABEL)).exec().stream()
                .filter(container -> ofOwner.test(container.getLabels().getOrDefault(OWNER_LABEL, "")))
                .forEach(container -> remove(docker, container.getId()));
    }

    static void remove(DockerClient docker, String container) {
        try {
            docker.removeContainerCmd(container).withForce(true).exec();
        } catch (DockerException e) {
            boolean goneOrGoing = e.getHttpStatus() == 404 || e.getHttpStatus() == 409;
            if (!goneOrGoing) {
                throw new RugwatchException("cannot remove a sandbox", e);
            }
        }
    }

    public SandboxImage image() {
        return image;
    }

    /** Built when a scan first needs it. */
    public SandboxImage imageWithBrowser() {
        return withBrowser.get();
    }

    public SandboxImage imageOf(ForeignRoot root) {
        return ForeignImages.ensure(docker, state, image, root);
    }

    public Sandbox startSandbox(SandboxImage chosen, Identity identity, Duration timeLimit) {
        requireRunning();
        return Sandbox.start(this, chosen, identity, timeLimit);
    }

    /** Removes a container without keeping the caller waiting. */
    synchronized void discard(String container) {
        ABANDONED.add(container);
        removeAbandoned();
    }

    private synchronized void removeAbandoned() {
        for (String container : closed ? Set.<String>of() : Set.copyOf(ABANDONED)) {
            ABANDONED.remove(container);
            remover.execute(() -> {
                try {
                    remove(docker, container);
                } catch (RuntimeException e) {
                    ABANDONED.add(container);
                }
            });
        }
    }

    /** Whether it can still be used. If so, what earlier failures left is cleared away. */
    public boolean running() {
        try {
            requireRunning();
            removeAbandoned();
            return true;
        } catch (RugwatchException e) {
            return false;
        }
    }

    /** Tells a sandbox that a package broke from one that ended because the engine did. */
    public void requireRunning() {
        if (closed) {
            throw new RugwatchException("Rugwatch is stopping");
        }
        try {
            docker.pingCmd().exec();
        } catch (RuntimeException e) {
            throw new RugwatchException("the Docker engine stopped answering", e);
        }
    }

    DockerClient docker() {
        return docker;
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        remover.close();
        try (docker) {
            removeContainers(docker, owner()::equals);
        } catch (IOException | RuntimeException e) {
            // The engine is gone. Its containers are removed the next time it is opened.
        } finally {
            release(privateEngine);
        }
    }

    private static void release(@Nullable PrivateEngine engine) {
        try {
            if (engine != null) {
                engine.close();
            }
        } catch (IOException e) {
            throw new RugwatchException("cannot stop the private Docker engine", e);
        }
    }
}
