package dev.rugwatch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.rugwatch.audit.ClientConfigFuzzer;
import dev.rugwatch.decoy.SessionsFuzzer;
import dev.rugwatch.ecosystem.pypi.ArchiveFuzzer;
import dev.rugwatch.registry.RegistryFuzzer;
import java.io.IOException;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Inputs too long for a fuzzer, on which a parser that backtracks or copies takes minutes or fills the heap. */
class LongInputsTest {
    private interface Target {
        void take(byte[] data) throws IOException;
    }

    private static Named<Executable> input(String name, Target target, String... sections) {
        return Named.of(
                name, () -> target.take(String.join("\n====\n", sections).getBytes(UTF_8)));
    }

    static Stream<Named<Executable>> inputs() {
        return Stream.of(
                input(
                        "a link",
                        RegistryFuzzer::fuzzerTestOneInput,
                        "pypi",
                        "<a href=" + "a".repeat(500_000) + ">name-1.zip</a>"),
                input("a setting", RegistryFuzzer::fuzzerTestOneInput, "npmrc", "a=b" + " ".repeat(500_000) + "c"),
                input(
                        "open lists",
                        ArchiveFuzzer::fuzzerTestOneInput,
                        "files",
                        "top/setup.py",
                        "setup_requires=[".repeat(300_000)),
                input(
                        "a program",
                        ClientConfigFuzzer::fuzzerTestOneInput,
                        "json",
                        "{\"command\":\"" + "a".repeat(200_000) + "\"}"),
                input(
                        "logins",
                        SessionsFuzzer::fuzzerTestOneInput,
                        "smtp",
                        "EHLO a\r\n" + ("AUTH PLAIN " + "!".repeat(500) + "\r\n").repeat(30_000)),
                input(
                        "mails after a long login",
                        SessionsFuzzer::fuzzerTestOneInput,
                        "smtp",
                        "EHLO a\r\nAUTH PLAIN " + "!".repeat(1_000_000) + "\r\n" + "DATA\r\n.\r\n".repeat(50_000)));
    }

    @ParameterizedTest
    @MethodSource("inputs")
    void isReadInSeconds(Executable reading) {
        assertTimeoutPreemptively(Duration.ofSeconds(30), reading);
    }
}
