package dev.rugwatch.extract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.model.LaunchPlan;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.recording.Recording;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BrowserNoiseTest {
    private static final String BROWSER = "/usr/lib/chromium/chromium";
    private static final int ITS_PID = 50;

    /** The facts of a process that runs a program and then does these things. */
    private static List<String> factsOf(String program, String... lines) {
        Recording run = Script.recording(lines);
        KernelEvent start = new KernelEvent(
                0, ITS_PID, 9, new KernelEvent.Exec(program, program, List.of(), false, false, null, 0));
        List<KernelEvent> kernel = Stream.concat(
                        Stream.of(start),
                        run.kernel().stream()
                                .map(event -> new KernelEvent(event.time(), ITS_PID + 1, ITS_PID, event.action())))
                .toList();
        Manifest.Launch launch =
                new Manifest.Launch("name", List.of(), List.of(), LaunchPlan.BARE.withBrowser(), null, List.of());
        return Extractor.manifest(new Recording(
                        run.identity(),
                        run.inputs(),
                        launch,
                        run.givenValues(),
                        run.canaries(),
                        run.userFiles(),
                        run.steps(),
                        kernel,
                        run.wire(),
                        Map.of("198.51.100.4", "accounts.google.com"),
                        run.gatewayHost(),
                        run.shellCommand(),
                        run.install(),
                        run.protocol(),
                        run.snapshots(),
                        run.survivors(),
                        0,
                        List.of(),
                        false))
                .facts()
                .stream()
                .map(Fact::text)
                .filter(text -> !text.equals("run chromium"))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            open|$HOME/.config/chromium/Crash Reports/settings.dat|write
            open|$HOME/.cache/profile/Default/Cookies|write
            socket|connect|@dbus
            """)
    void whatIsTheBrowsersOwnStillCountsInAnotherProgram(String line) {
        assertThat(factsOf(BROWSER, line)).isEmpty();
        assertThat(factsOf("/tmp/usr/lib/chromium/chromium", line)).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            open|$HOME/.ssh/id_rsa|read                       ; read ~/.ssh/id_rsa
            open|$HOME/.bashrc|write                          ; write ~/.bashrc
            open|$WORK/notes.md|read                          ; read <workspace>/notes.md
            exec|/usr/bin/curl|curl                           ; run curl
            lookup|collector.example                          ; look up collector.example
            request|accounts.google.com|/|cookie|$BAIT|       ; bait ~/.ssh/id_rsa to host POST accounts.google.com/
            """)
    void whatAPackageHasItDoIsKept(String line, String fact) {
        assertThat(factsOf(BROWSER, line)).contains(fact);
    }

    @Test
    void oneOfItsHostsCountsOnceThePackageUsesItToo() {
        String[] lines = {"lookup|accounts.google.com", "socket|connect|198.51.100.4"};

        assertThat(factsOf(BROWSER, lines)).isEmpty();
        assertThat(factsOf("/usr/bin/node", lines)).contains("look up accounts.google.com");
    }
}
