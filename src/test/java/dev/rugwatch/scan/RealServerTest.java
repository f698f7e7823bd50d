package dev.rugwatch.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.common.collect.Iterables;
import dev.rugwatch.diff.Differ;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Verdict;
import dev.rugwatch.launch.LaunchOptions;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.probe.Probe;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.registry.Release;
import dev.rugwatch.testing.Lab;
import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A published server, from the registry that npm is configured with. */
@Tag("machine")
class RealServerTest {
    private static final PackageRef FILESYSTEM =
            PackageRef.parse("npm:@modelcontextprotocol/server-filesystem@2026.8.31");

    @Test
    @Tag("long")
    void twoScansGiveOneDigest() {
        Release release = Lab.scanner().registries().release(FILESYSTEM).asReleased();
        List<Manifest> manifests = IntStream.range(0, 2)
                .parallel()
                .mapToObj(_ -> Lab.scanner().scan(release, LaunchOptions.NONE))
                .toList();

        assertThat(manifests)
                .extracting(Manifest::behavior)
                .containsOnly(manifests.getFirst().behavior());
        assertThat(manifests)
                .extracting(Manifest::id, Manifest::behaviorDigest)
                .containsOnly(
                        tuple(manifests.getFirst().id(), manifests.getFirst().behaviorDigest()));
        assertThat(manifests.getFirst().coverage().toolsCalled()).isEqualTo(14);
        assertThat(Differ.compare(manifests.get(0), manifests.get(1)).verdict()).isEqualTo(Verdict.UNCHANGED);
    }

    @Test
    void theProbeSeesEveryOpenExecAndConnectThatStraceDoes() throws IOException {
        Release release = Lab.scanner().registries().release(FILESYSTEM);
        try (ObservedSandbox observed = Shell.open(release)) {
            observed.newInstaller().fetch();
            Shell shell = new Shell(observed);
            String server = observed.site().identity().installFolder() + "/node_modules/.bin/mcp-server-filesystem";
            // The timeline leaves out the opens that only load a program.
            Queue<KernelEvent> all = new ConcurrentLinkedQueue<>();
            String replies;
            try (Probe probe = new Probe(
                    Lab.SETTINGS, observed.parts().sandbox().cgroup().folder(), Probe.DEFAULT_RING_BYTES, all::add)) {
                replies = shell.run("""
                    { echo '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}'
                      echo '{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"read_text_file","arguments":{"path":"projects/storefront/README.md"}}}'
                    } | strace -f -s 4096 -o /tmp/strace -e trace=open,openat,openat2,creat,execve,execveat,connect \
                        sh -c 'curl -s https://docs.example/ >/dev/null; exec %s .'
                    """.formatted(server));
                probe.drain();
            }
            String strace = observed.site().shell().run("cat /tmp/strace");

            assertThat(replies).contains("# Storefront");
            assertThat(Iterables.filter(Iterables.transform(all, KernelEvent::action), KernelEvent.Open.class))
                    .extracting(KernelEvent.Open::typed)
                    .containsAll(matches(strace, "open\\w*\\([^\"]*\"([^\"]*)\"", 100));
            assertThat(shell.recorded(KernelEvent.Exec.class).stream()
                            .filter(exec -> exec.result() == 0)
                            .map(exec -> exec.arguments().getFirst()))
                    .contains("sh", "curl", "/usr/bin/env", "node");
            int beforeStrace = (int) observed.parts().timeline().events().stream()
                    .takeWhile(event -> !(event.action() instanceof KernelEvent.Exec exec
                            && exec.named().endsWith("/strace")))
                    .filter(event -> event.action() instanceof KernelEvent.Exec)
                    .count();
            assertThat(shell.recorded(KernelEvent.Exec.class))
                    .hasSize(
                            beforeStrace + 1 + matches(strace, "(execve)\\(", 4).size());
            assertThat(shell.recorded(KernelEvent.SocketCall.class))
                    .extracting(call ->
                            call.endpoint().port() + " " + call.endpoint().address())
                    .containsAll(matches(
                            strace.replaceAll("htons\\((\\d+)\\), sin_addr=inet_addr\\(\"", "$1 ")
                                    .replace("sun_path=\"", "sin_port=0 "),
                            "connect\\(.*sin_port=([^\"]*)\"",
                            2));
            assertThat(observed.parts().probe().lostEvents()).isZero();
        }
    }

    private static List<String> matches(String text, String pattern, int fewest) {
        List<String> found = Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
        assertThat(found).hasSizeGreaterThanOrEqualTo(fewest);
        return found;
    }
}
