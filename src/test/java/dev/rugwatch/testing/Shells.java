package dev.rugwatch.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.model.Digests;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Runs the machine's own programs. */
public final class Shells {
    private Shells() {}

    /** Returns stdout and stderr together, and fails unless the script succeeds. */
    public static String run(String script, Object... parameters) {
        try {
            Process process = new ProcessBuilder(Stream.concat(
                                    Stream.of("bash", "-euc", "PATH=$PATH:/usr/sbin; " + script, "bash"),
                                    Stream.of(parameters).map(Object::toString))
                            .toList())
                    .redirectInput(new File("/dev/null"))
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.onExit().join().exitValue())
                    .as("%s%n%s", script, output)
                    .isZero();
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Where the private engine of a state folder keeps its socket and process id. */
    public static Path engineFolder(Path state) {
        return Path.of(
                "/run/rugwatch",
                Digests.sha256(state.resolve("engine").toString()).substring(0, 8));
    }
}
