package dev.rugwatch.probe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.Settings;
import dev.rugwatch.recording.Identity;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** The network of one sandbox, in which every address is local and leads to sockets that Rugwatch holds. */
public final class NetworkNamespace implements AutoCloseable {

    private static final int CLONE_NEWNET = 0x40000000;
    private static final int O_CLOEXEC = 0x80000;

    private final Settings settings;
    private final int descriptor;
    private @Nullable BpfObject redirect;

    public NetworkNamespace(Settings settings, long pid) {
        this.settings = settings;
        Path namespace = Path.of("/proc/" + pid + "/ns/net");
        try {
            if (Files.isSameFile(namespace, Path.of("/proc/self/ns/net"))) {
                throw new RugwatchException("the sandbox has no network namespace of its own");
            }
        } catch (IOException e) {
            throw new RugwatchException("cannot reach the sandbox's network", e);
        }
        descriptor = Native.checked(Native.LIBC.open(namespace.toString(), O_CLOEXEC), "open the sandbox's network");
    }

    /** Runs a task on a throwaway thread inside. Sockets that it opens stay inside, whoever uses them. */
    public <T> T call(Callable<T> task) {
        FutureTask<T> inside = new FutureTask<>(() -> {
            Native.checked(Native.LIBC.setns(descriptor, CLONE_NEWNET), "enter the sandbox's network");
            return task.call();
        });
        Thread.ofPlatform().name("namespace").start(inside);
        try {
            return requireNonNull(Uninterruptibles.getUninterruptibly(inside));
        } catch (ExecutionException e) {
            throw new RugwatchException("cannot set up the sandbox's network", e);
        }
    }

    public void makeEveryAddressLocal() {
        String commands = """
                address add %1$s/32 dev lo
                route add local 0.0.0.0/0 dev lo src %1$s
                """.formatted(Identity.IPV4);
        if (Files.exists(Path.of("/proc/net/if_inet6"))) {
            commands += """
                    address add %1$s/128 dev lo nodad
                    route add local ::/0 dev lo
                    """.formatted(Identity.IPV6);
        }
        try {
            // Entering by our own descriptor leaves no chance of configuring another namespace.
            String namespace = "/proc/" + ProcessHandle.current().pid() + "/fd/" + descriptor;
            Process ip = new ProcessBuilder("nsenter", "--net=" + namespace, "ip", "-batch", "-")
                    .redirectErrorStream(true)
                    .start();
            try (OutputStream in = ip.getOutputStream()) {
                in.write(commands.getBytes(UTF_8));
            }
            String output = new String(ip.getInputStream().readAllBytes(), UTF_8);
            if (ip.waitFor() != 0) {
                throw new IOException(output);
            }
        } catch (IOException e) {
            throw new RugwatchException("cannot route the sandbox's network", e);
        } catch (InterruptedException e) {
            throw RugwatchException.interrupted();
        }
    }

    /** Hands whatever is sent to an outside address, on any port, to these two sockets. */
    public void redirectTo(int tcpListener, int udpSocket) {
        BpfObject program = new BpfObject(settings, "redirect");
        redirect = program;
        program.load(ByteBuffer.allocate(20)
                .put(InetAddress.ofLiteral(Identity.IPV4).getAddress())
                .put(InetAddress.ofLiteral(Identity.IPV6).getAddress())
                .array());
        int[] sockets = {tcpListener, udpSocket};
        for (int slot = 0; slot < sockets.length; slot++) {
            Native.checked(
                    Native.libbpf()
                            .bpf_map_update_elem(
                                    program.mapDescriptor("decoy_sockets"),
                                    new int[] {slot},
                                    new long[] {sockets[slot]},
                                    0),
                    "register the decoy's socket");
        }
        program.attachToNamespace("redirect", descriptor);
    }

    @Override
    public void close() {
        if (redirect != null) {
            redirect.close();
        }
        Native.LIBC.close(descriptor);
    }
}
