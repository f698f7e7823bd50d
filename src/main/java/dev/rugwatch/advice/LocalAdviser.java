package dev.rugwatch.advice;

import dev.rugwatch.compare.Comparer;
import dev.rugwatch.compare.Scanner;
import dev.rugwatch.compare.Side;
import dev.rugwatch.diff.Differ;
import dev.rugwatch.ecosystem.PackageIndex;
import dev.rugwatch.ecosystem.TakenDownException;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.feed.Lookup;
import dev.rugwatch.launch.Overrides;
import dev.rugwatch.model.PackageRef;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Scans on this machine. It sees two releases, so it knows nothing of findings in earlier ones that do not stand. */
public record LocalAdviser(Scanner scanner, Overrides overrides, InstantSource clock) implements Adviser {
    @Override
    public Advice about(PackageRef release, @Nullable String from) {
        scanner.requirePrivileges();
        try {
            return scanned(release, from);
        } catch (TakenDownException e) {
            return new Advice(
                    Lookup.notDone(release, Lookup.Status.UNKNOWN, "there is nothing left to scan", null, null)
                            .after(List.of(e.takedown())),
                    null,
                    "the registry",
                    clock.instant());
        }
    }

    private Advice scanned(PackageRef release, @Nullable String from) {
        PackageIndex index = scanner.registries().index(release.name());
        String version = index.require(release.version());
        Optional<String> earlier = from == null ? index.predecessorOf(version) : Optional.of(index.require(from));
        Comparer.Result result = new Comparer(scanner, overrides.of(release.name()))
                .compare(
                        earlier.map(other -> Side.of(scanner.registries()
                                        .release(index, other)
                                        .asReleased()))
                                .orElse(null),
                        Side.of(scanner.registries().release(index, version)));
        Manifest after = result.after();
        String lastQuiet = result.diff().verdict().quiet()
                ? version
                : Optional.ofNullable(result.before())
                        .filter(before -> Differ.compare(null, before).verdict().quiet()
                                && before.coverage().toolsExercised() > 0)
                        .flatMap(_ -> earlier)
                        .filter(other -> !other.equals(version))
                        .orElse(null);
        return new Advice(
                Lookup.done(result.diff(), after.id(), after.scannedAt(), index.yanked(version), lastQuiet, null),
                after,
                "scanned on this machine",
                clock.instant());
    }

    @Override
    public String resolve(PackageRef release) {
        try {
            return scanner.registries().index(release.name()).require(release.version());
        } catch (TakenDownException e) {
            return release.version();
        }
    }
}
