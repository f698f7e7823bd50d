package dev.rugwatch.cli;

import dev.rugwatch.cli.report.Terminal;
import dev.rugwatch.compare.Scanner;
import dev.rugwatch.model.Settings;
import dev.rugwatch.recording.Recording;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * What every command works with.
 *
 * @param serverArguments what followed `--`
 */
record Session(Settings settings, InstantSource clock, Terminal out, Terminal err, List<String> serverArguments) {
    /** Runs work with a scanner, whose sandboxes and engine are also put away on Ctrl-C. */
    <T> T withScanner(Function<Scanner, T> work) {
        return withScanner(_ -> {}, work);
    }

    <T> T withScanner(Consumer<Recording> recordings, Function<Scanner, T> work) {
        try (Scanner scanner = new Scanner(settings, err::line, recordings)) {
            Runtime.getRuntime().addShutdownHook(new Thread(scanner::close));
            return work.apply(scanner);
        }
    }
}
