package dev.rugwatch.sandbox;

import com.github.dockerjava.api.model.Capability;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.LogConfig;
import com.github.dockerjava.api.model.Ulimit;
import dev.rugwatch.recording.Identity;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What seals and caps a sandbox. Nothing of the host is mounted, and all that is writable is memory. */
final class Confinement {
    /** Counts files too, since they live in memory. */
    private static final long MEMORY_BYTES = 4L << 30;

    private static final long PROCESSES = 512;
    private static final int CPUS = 2;
    private static final long OPEN_FILES = 8192;

    private Confinement() {}

    static HostConfig of(Identity identity) {
        String owned = "uid=%1$d,gid=%1$d,mode=755,".formatted(identity.uid());
        return HostConfig.newHostConfig()
                .withNetworkMode("none")
                .withDns(Sandbox.RESOLVER)
                .withDnsSearch(".")
                .withDnsOptions(List.of("ndots:1"))
                .withExtraHosts(identity.hostName() + ":127.0.1.1")
                .withSysctls(
                        Files.exists(Path.of("/proc/net/if_inet6"))
                                ? Map.of("net.ipv6.conf.all.disable_ipv6", "0")
                                : Map.of())
                .withIpcMode("private")
                .withCapDrop(Capability.ALL)
                .withSecurityOpts(List.of("no-new-privileges", "seccomp=" + SeccompProfile.json()))
                .withReadonlyRootfs(true)
                .withTmpFs(Map.of(
                        identity.home(),
                        owned + "exec,size=2g,nr_inodes=500k",
                        "/tmp",
                        "mode=1777,exec,size=512m,nr_inodes=100k",
                        "/var/tmp",
                        "mode=1777,exec,size=64m,nr_inodes=10k",
                        // Only root can make files in these, and only Rugwatch is root.
                        "/run",
                        "mode=755,size=8m",
                        "/run/clock/due",
                        "mode=755,size=4k",
                        "/etc/ssl/certs",
                        "mode=755,size=1m"))
                .withShmSize(64L << 20)
                .withMemory(MEMORY_BYTES)
                .withMemorySwap(MEMORY_BYTES)
                .withPidsLimit(PROCESSES)
                .withCpuPeriod(100_000L)
                .withCpuQuota(CPUS * 100_000L)
                .withUlimits(List.of(new Ulimit("nofile", OPEN_FILES, OPEN_FILES), new Ulimit("core", 0L, 0L)))
                .withLogConfig(new LogConfig(LogConfig.LoggingType.NONE));
    }
}
