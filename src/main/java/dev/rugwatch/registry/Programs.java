package dev.rugwatch.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rugwatch.model.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Asks the machine's own package managers about their settings. */
public final class Programs {
    private Programs() {}

    /** What a command prints; empty if it is not installed. */
    public static String output(Settings settings, String name, String... arguments) {
        List<String> files = File.separatorChar == '/' ? List.of(name) : List.of(name + ".cmd", name + ".exe");
        Optional<Path> program = settings.programFolders()
                .flatMap(folder -> files.stream().map(folder::resolve))
                .filter(Files::isExecutable)
                .findFirst();
        if (program.isEmpty()) {
            return "";
        }
        // Not from the working directory, which may be a package with settings of its own.
        ProcessBuilder command = new ProcessBuilder(
                        Stream.concat(Stream.of(program.get().toAbsolutePath().toString()), Stream.of(arguments))
                                .toList())
                .directory(new File("/"))
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        command.environment().clear();
        command.environment().putAll(settings.environment());
        try {
            return new String(command.start().getInputStream().readAllBytes(), UTF_8).strip();
        } catch (IOException e) {
            return "";
        }
    }
}
