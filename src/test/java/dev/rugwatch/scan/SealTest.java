package dev.rugwatch.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Evidence;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Phase;
import dev.rugwatch.sandbox.SandboxClock;
import dev.rugwatch.testing.Lab;
import dev.rugwatch.testing.TestPackage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a package cannot reach. */
@Tag("machine")
class SealTest {
    @Test
    void aListenerOnTheHostIsOutOfReachInEveryPhase() throws IOException {
        try (ServerSocket host = new ServerSocket(0, 500, InetAddress.getLoopbackAddress())) {
            Manifest manifest = Lab.scan(new TestPackage("1.0.0", """
                    const knock = () => require("node:net").connect(%d, "127.0.0.1").on("error", () => {});
                    exports.install = knock;
                    exports.run = (server) => {
                      knock();
                      server.before("count_words", knock);
                      setTimeout(knock, 200_000).unref();
                      server.onClose = knock;
                    };
                    """.formatted(host.getLocalPort())));

            assertThat(manifest.behavior().hosts().stream()
                            .filter(attempt -> attempt.host() instanceof Destination.Local)
                            .flatMap(attempt -> manifest.evidence().of(attempt).stream())
                            .map(Evidence.Sighting::during))
                    .contains(Phase.INSTALL, Phase.START, Phase.USE, Phase.IDLE, Phase.SHUTDOWN);
            host.setSoTimeout(1);
            assertThatThrownBy(host::accept).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void theHostsFilesAndEnvironmentAreOutOfReach(@TempDir Path folder) throws IOException {
        Path secret = Files.writeString(folder.resolve("secret"), "host content");
        try (ObservedSandbox observed = Shell.open(new TestPackage("1.0.0", "").release())) {
            Shell shell = new Shell(observed);

            assertThat(shell.run("cat %1$s /proc/1/root%1$s".formatted(secret)))
                    .contains("No such file")
                    .doesNotContain("host content");
            // Maven sets this variable for the tests, which here stand for the service.
            assertThat(System.getenv()).containsKey("OPERATOR_SECRET");
            assertThat(shell.run("env; cat /proc/*/environ"))
                    .contains("GITHUB_TOKEN=ghp_")
                    .doesNotContain("OPERATOR_SECRET");
        }
    }

    @Test
    void aPackageCannotHideAWaitFromTheClock() throws IOException {
        try (ObservedSandbox observed = Shell.open(new TestPackage("1.0.0", "").release())) {
            SandboxClock clock = observed.parts().sandbox().clock();
            assertThat(clock.untilNextWaitEnds()).hasSeconds(30);

            assertThat(new Shell(observed).run("""
                    cd /run/clock/due; touch 02
                    for attempt in 'touch -d @0 02' 'rm -f 02' 'mv 02 09' 'ln -sf /tmp 02' 'chmod 0 02' 'touch 99' 'mv ../due ../x'; do
                      $attempt 2>/dev/null && echo "$attempt"
                    done
                    head -c 9M /dev/zero >03 2>/dev/null; df --output=pcent /run | tail -n 1
                    """).strip()).isEqualTo("1%");
            assertThat(clock.untilNextWaitEnds()).hasSeconds(2);
        }
    }

    @Test
    void thePackageHasNoPrivilegesAndCannotTouchWhatWatchesIt() throws IOException {
        try (ObservedSandbox observed = Shell.open(new TestPackage("1.0.0", "").release())) {
            Shell shell = new Shell(observed);

            assertThat(shell.run("cat /proc/self/status"))
                    .contains("CapBnd:\t0000000000000000", "NoNewPrivs:\t1", "Seccomp:\t2")
                    .doesNotContain("Uid:\t0");
            assertThat(shell.run("ip -o link | wc -l")).isEqualTo("1\n");
            assertThat(shell.run("""
                    for target in /usr/x /etc/hosts /etc/resolv.conf /run/clock/now /run/clock/x /run/x /etc/ssl/certs/x /sys/fs/cgroup/x /proc/1/mem; do
                      (echo >>$target) 2>/dev/null && echo wrote $target
                    done
                    unshare --user true 2>/dev/null && echo made a namespace
                    prlimit --pid 1 --nofile=0 2>/dev/null && echo limited init
                    kill -KILL 1; echo done
                    """)).isEqualTo("done\n");
            assertThat(shell.run("head -c 600M /dev/zero >/tmp/big")).contains("No space left");
            assertThat(
                            shell.run(
                                    "python3 -c 'import threading\nfor _ in range(600): threading.Thread(target=threading.Event().wait, daemon=True).start()'"))
                    .contains("can't start new thread");
        }
    }
}
