package dev.rugwatch.cli;

import dev.rugwatch.model.Settings;
import dev.rugwatch.scan.Scanner;
import java.util.List;
import java.util.function.Function;

/**
 * What every command works with.
 *
 * @param serverArguments what followed `--`
 */
record Session(Settings settings, Terminal out, Terminal err, List<String> serverArguments) {
    /** Runs work with a scanner, whose sandboxes and engine are also put away on Ctrl-C. */
    <T> T withScanner(Function<Scanner, T> work) {
        try (Scanner scanner = new Scanner(settings, err::line)) {
            Runtime.getRuntime().addShutdownHook(new Thread(scanner::close));
            return work.apply(scanner);
        }
    }
}
