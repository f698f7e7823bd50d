package dev.rugwatch.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.util.Optional;

/** Asks the machine's own package managers where their registries are. */
public final class Programs {
    private Programs() {}

    /** The address that a command prints; empty if it is not installed or prints none. */
    public static Optional<String> address(String... command) {
        try {
            // Not from the working directory, which may be a package with settings of its own.
            Process program = new ProcessBuilder(command)
                    .directory(new File("/"))
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            return Optional.of(new String(program.getInputStream().readAllBytes(), UTF_8).strip())
                    .filter(text -> text.startsWith("http"));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
