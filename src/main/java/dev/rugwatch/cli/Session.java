package dev.rugwatch.cli;

import dev.rugwatch.cli.report.Terminal;
import dev.rugwatch.compare.Scanner;
import dev.rugwatch.ecosystem.Networks;
import dev.rugwatch.ecosystem.PackageIndex;
import dev.rugwatch.ecosystem.Registries;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import dev.rugwatch.recording.Recording;
import dev.rugwatch.registry.ArchiveCache;
import dev.rugwatch.registry.WebFiles;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What every command works with.
 *
 * @param serverArguments what followed `--`
 */
record Session(
        Cli.Edition edition,
        Settings settings,
        InstantSource clock,
        Terminal out,
        Terminal err,
        List<String> serverArguments) {
    WebFiles web() {
        return new WebFiles(() -> Networks.of(settings));
    }

    /** A package that is looked at in place must not choose, in its own settings, where requests and logins go. */
    Session lookingAt(Stream<Target> targets) {
        return targets.noneMatch(Target.Local.class::isInstance)
                ? this
                : new Session(edition, settings.orElse(Setting.PROJECT, "none"), clock, out, err, serverArguments);
    }

    /** Needs no root either. */
    PackageIndex indexWithoutEngine(PackageName name) {
        return ArchiveCache.temporary(drafts -> new Registries(settings, drafts, () -> {
                    throw new RugwatchException("no registry is configured here to resolve a range of " + name);
                })
                .index(name));
    }

    /** Runs work with a scanner, whose sandboxes and engine are also put away on Ctrl-C. */
    <T> T withScanner(Function<Scanner, T> work) {
        return withScanner(Optional.empty(), work);
    }

    /** @param recordings who wants them, for whom every scan is made anew */
    <T> T withScanner(Optional<Consumer<Recording>> recordings, Function<Scanner, T> work) {
        if (edition == Cli.Edition.CLIENT) {
            throw new BadInputException("this client cannot scan; name a service or a mirror with --server");
        }
        Scanner.warmUp();
        try (Scanner scanner = new Scanner(
                settings,
                err::line,
                recordings.orElse(_ -> {}),
                recordings.isEmpty() && settings.get(Setting.REUSE_SCANS))) {
            Runtime.getRuntime().addShutdownHook(new Thread(scanner::close));
            return work.apply(scanner);
        }
    }
}
