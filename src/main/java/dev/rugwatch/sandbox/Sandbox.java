package dev.rugwatch.sandbox;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.DockerClient;
import dev.rugwatch.model.Identity;
import dev.rugwatch.model.RugwatchException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** One sealed container. Nothing runs in it until {@link #spawn} is called. */
public final class Sandbox implements AutoCloseable {
    public static final String RESOLVER = "127.0.0.53";
    public static final String CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt";
    public static final int SIGKILL = 9;
    public static final int SIGTERM = 15;

    private final DockerClient docker;
    private final String container;
    private final long pid;
    private final Cgroup cgroup;
    private final Init init;
    private final SandboxClock clock;

    private Sandbox(DockerClient docker, String container) throws IOException {
        this.docker = docker;
        this.container = container;
        docker.startContainerCmd(container).exec();
        pid = requireNonNull(
                docker.inspectContainerCmd(container).exec().getState().getPidLong());
        Path process = Path.of("/proc/" + pid);
        cgroup = Cgroup.of(process, container);
        clock = new SandboxClock(writeAsRoot("/run/clock", ""));
        init = new Init(process);
    }

    static Sandbox start(DockerClient docker, SandboxImage image, Identity identity, Duration timeLimit) {
        String container = null;
        try {
            container = docker.createContainerCmd(image.tag())
                    .withCmd("/sbin/init", String.valueOf(timeLimit.toSeconds()))
                    .withUser(identity.uid() + ":" + identity.uid())
                    .withHostName(identity.hostName())
                    .withLabels(Map.of(Engine.OWNER_LABEL, Engine.owner()))
                    .withHostConfig(Confinement.of(identity))
                    .exec()
                    .getId();
            return new Sandbox(docker, container);
        } catch (IOException | RuntimeException e) {
            if (container != null) {
                Engine.remove(docker, container);
            }
            throw new RugwatchException("cannot start a sandbox", e);
        }
    }

    /** Only for folders that the package cannot write: a link there would be followed on the host. */
    private Path writeAsRoot(String path, String content) throws IOException {
        Path file = Files.writeString(Path.of("/proc/" + pid + "/root" + path), content, StandardOpenOption.CREATE_NEW);
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
    }

    /** Makes one authority the only one that the sandbox's system trusts. */
    public void trust(String certificatePem) {
        try {
            writeAsRoot(CERTIFICATES, certificatePem);
        } catch (IOException e) {
            throw new RugwatchException("cannot give the sandbox its certificate", e);
        }
    }

    /** The first process, as the host sees it. */
    public long hostPid() {
        return pid;
    }

    public Cgroup cgroup() {
        return cgroup;
    }

    public SandboxClock clock() {
        return clock;
    }

    public SandboxProcess spawn(Command command) {
        return init.spawn(command);
    }

    public void signal(SandboxProcess process, int signal) {
        if (!process.exit().isDone()) {
            init.signal(process.pid(), signal);
        }
    }

    /** Whether every process that was spawned has ended, with all its descendants. */
    public boolean empty() {
        return init.empty();
    }

    public void killAll() {
        long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
        while (!init.empty()) {
            if (System.nanoTime() > deadline) {
                throw new SandboxEndedException("a process in the sandbox could not be ended");
            }
            init.signal(-1, SIGKILL);
            LockSupport.parkNanos(2_000_000);
        }
        if (init.ended()) {
            throw new SandboxEndedException("the sandbox ended early");
        }
    }

    @Override
    public void close() {
        try (clock;
                init) {
            Engine.remove(docker, container);
        } catch (IOException | RuntimeException e) {
            // Without its connection the first process exits, and the next start removes the container.
        }
    }
}
