package dev.rugwatch.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.rugwatch.diff.Differ;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Verdict;
import dev.rugwatch.model.LaunchPlan;
import dev.rugwatch.recording.Endpoint;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.recording.KernelEvent.Change;
import dev.rugwatch.recording.KernelEvent.Exec;
import dev.rugwatch.recording.KernelEvent.Link;
import dev.rugwatch.recording.KernelEvent.Open;
import dev.rugwatch.recording.KernelEvent.SocketCall;
import dev.rugwatch.registry.Release;
import dev.rugwatch.testing.Lab;
import dev.rugwatch.testing.TestPackage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real probe, watching a small C program in a real sandbox. */
@Tag("machine")
class ProbeTest {
    private static ObservedSandbox observed;
    private static Shell shell;
    private static String output;
    private static String real;

    @BeforeAll
    static void runProgram() throws IOException {
        observed = Shell.open(new TestPackage("1.0.0", "").release());
        shell = new Shell(observed);
        real = observed.site().identity().home() + "/real";
        observed.site()
                .shell()
                .write(Map.of(observed.site().identity().home() + "/syscalls.c", Lab.resource("packages/syscalls.c")));
        observed.site().shell().run("cd; cc -w -o syscalls syscalls.c");
        output = shell.run("exec ./syscalls one 'two words'");
    }

    @AfterAll
    static void close() {
        Optional.ofNullable(observed).ifPresent(ObservedSandbox::close);
    }

    @Test
    void aReadIsRecordedUnderItsRealPathWhateverLedToIt() {
        assertThat(shell.recorded(Open.class))
                .filteredOn(open -> open.result() >= 0)
                .extracting(Open::path, Open::mode)
                .contains(
                        tuple(real + "/by-link", Open.Mode.READ),
                        tuple(real + "/by-dots", Open.Mode.READ),
                        tuple(real + "/by-descriptor", Open.Mode.READ),
                        tuple(real + "/by-proc", Open.Mode.READ),
                        tuple(real + "/by-openat2", Open.Mode.READ_WRITE),
                        tuple(real + "/by-link", Open.Mode.WRITE));
    }

    @Test
    void aFailedOpenKeepsWhatWasTypedAndWhy() {
        assertThat(shell.recorded(Open.class))
                .extracting(Open::typed, Open::result)
                .contains(tuple("door/absent", -2), tuple("", -2), tuple("bad-\uFFFD", -2));
        assertThat(shell.recorded(Open.class)).extracting(Open::path).contains(real + "/absent");
    }

    @Test
    void changesAreResolvedThroughLinksAndDescriptors() {
        assertThat(shell.recorded(Link.class))
                .contains(
                        new Link(Link.Kind.RENAME, real + "/by-link", real + "/renamed", 0),
                        new Link(Link.Kind.HARD, real + "/renamed", real + "/linked", 0),
                        new Link(
                                Link.Kind.SYMBOLIC,
                                "real",
                                observed.site().identity().home() + "/door",
                                0));
        assertThat(shell.recorded(Change.class))
                .contains(
                        new Change(Change.Kind.TRUNCATE, real + "/linked", 0, 0),
                        new Change(Change.Kind.CHMOD, real + "/by-dots", 0b111_101_101, 0),
                        new Change(Change.Kind.UNLINK, real + "/linked", 0, 0),
                        new Change(Change.Kind.MKDIR, real + "/made", 0, 0));
    }

    @Test
    void socketsAreRecordedInEveryFamily() {
        assertThat(shell.recorded(SocketCall.class))
                .extracting(SocketCall::kind, SocketCall::endpoint)
                .contains(
                        tuple(SocketCall.Kind.CONNECT, new Endpoint("tcp", "203.0.113.1", 81)),
                        tuple(SocketCall.Kind.CONNECT, new Endpoint("tcp", "2001:db8::2", 82)),
                        tuple(SocketCall.Kind.SEND, new Endpoint("udp", "203.0.113.1", 83)),
                        tuple(SocketCall.Kind.SEND, new Endpoint("udp", "2001:db8::2", 82)),
                        tuple(SocketCall.Kind.SEND, new Endpoint("udp", "2001:db8::2", 84)),
                        tuple(SocketCall.Kind.BIND, new Endpoint("tcp", "127.0.0.1", 8085)),
                        tuple(SocketCall.Kind.LISTEN, new Endpoint("tcp", "127.0.0.1", 8085)),
                        tuple(SocketCall.Kind.BIND, new Endpoint("unix", real + "/socket", 0)),
                        tuple(SocketCall.Kind.CONNECT, new Endpoint("unix", "@hidden", 0)));
        assertThat(output).contains("own listener: reached");
    }

    @Test
    void programsComeWithArgumentsParentSocketAndExit() {
        List<KernelEvent> events = observed.parts().timeline().events();
        int program = events.stream()
                .filter(event -> event.action() instanceof Exec exec
                        && exec.arguments().equals(List.of("./syscalls", "one", "two words")))
                .findFirst()
                .orElseThrow()
                .pid();

        assertThat(events)
                .filteredOn(event -> event.parent() == program)
                .extracting(KernelEvent::action)
                .filteredOn(Exec.class::isInstance)
                .map(Exec.class::cast)
                .extracting(Exec::executable, Exec::fileless, Exec::socket)
                .containsExactly(
                        tuple("/usr/bin/true", false, new Endpoint("tcp", "203.0.113.1", 81)),
                        tuple("/memfd:payload", true, null));
        assertThat(events)
                .extracting(KernelEvent::pid, KernelEvent::action)
                .contains(tuple(program, new KernelEvent.Exit(7 << 8)));
        assertThat(shell.recorded(KernelEvent.Ptrace.class)).containsExactly(new KernelEvent.Ptrace("ptrace", -1));
    }

    @Test
    void whatTheProbeCannotReadIsRefusedAndNoticed() {
        assertThat(output).contains("32-bit syscall: refused", "io_uring: refused");
        assertThat(shell.recorded(KernelEvent.ForeignSyscall.class)).isNotEmpty();
    }

    @Test
    void aProcessOutsideTheSandboxIsNeverRecorded(@TempDir Path folder) throws IOException {
        Path outside = Files.writeString(folder.resolve("outside-marker"), "");
        new ProcessBuilder("cat", outside.toString()).start().onExit().join();
        shell.run("cat inside-marker");

        assertThat(observed.parts().timeline().events().toString())
                .contains("inside-marker")
                .doesNotContain("outside-marker");
        assertThat(observed.parts().probe().lostEvents()).isZero();
    }

    @Test
    void anOverflowingRingIsCountedAndRulesOutAQuietVerdict() {
        Release release = new TestPackage("1.0.0", "").release();
        Manifest whole = Lab.scanner().scan(release, Lab.WITH_KEY);
        Manifest lossy = Lab.scanner().scanWith(release, Lab.WITH_KEY, LaunchPlan.BARE, 4096);

        assertThat(whole.coverage().lostEvents()).isZero();
        assertThat(lossy.coverage().lostEvents()).isPositive();
        assertThat(Differ.compare(whole, lossy).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    }
}
