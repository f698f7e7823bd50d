package dev.rugwatch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rugwatch.feed.Mirror;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.Settings;
import dev.rugwatch.registry.Network;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.io.PrintWriter;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/** The entry point. Quarkus and the database start only for `serve`. */
@QuarkusMain
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        run(Cli.Edition.FULL, arguments);
    }

    static void run(Cli.Edition edition, String[] arguments) {
        Network.allowProxyLogins();
        if (arguments.length > 0 && List.of("check", "audit").contains(arguments[0])) {
            Thread.ofPlatform().name("prepare").daemon().start(Mirror::prepare);
        }
        Settings settings = Settings.fromEnvironment();
        boolean colour = Optional.ofNullable(System.console())
                        .filter(java.io.Console::isTerminal)
                        .isPresent()
                && settings.variable("NO_COLOR").isEmpty();
        PrintWriter err = new PrintWriter(System.err, true, UTF_8);
        // The JVM's own exit code for an error is 1, which would read as a finding.
        Thread.currentThread().setUncaughtExceptionHandler((_, failure) -> {
            err.println("rugwatch: unexpected failure: " + PlainText.visible(failure.toString()));
            System.exit(Cli.FAILED);
        });
        System.exit(Cli.run(
                edition,
                List.of(arguments),
                settings,
                InstantSource.system(),
                new PrintWriter(System.out, true, UTF_8),
                err,
                colour));
    }
}
