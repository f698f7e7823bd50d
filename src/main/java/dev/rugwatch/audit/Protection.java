package dev.rugwatch.audit;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import dev.rugwatch.ecosystem.gate.Laptop;
import dev.rugwatch.fact.Dependency;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.model.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what on this machine would go round an entry's gate. */
final class Protection {
    private Protection() {}

    /** @param scanned the release that the gate gives; null if that is not known */
    static List<String> bypasses(
            ConfigFile file,
            Entry entry,
            Start.Published start,
            String gate,
            Settings settings,
            @Nullable Manifest scanned) {
        return start.invocation()
                .manager()
                .runners()
                .bypasses()
                .apply(laptop(
                        file,
                        entry,
                        start,
                        gate,
                        settings,
                        Optional.ofNullable(scanned)
                                .map(manifest -> Stream.concat(
                                                manifest.dependencies().stream(), manifest.otherSystems().stream())
                                        .map(Dependency::name)
                                        .collect(toSet()))));
    }

    static Laptop laptop(
            ConfigFile file,
            Entry entry,
            Start.Published start,
            String gate,
            Settings settings,
            Optional<Set<String>> dependencies) {
        Map<String, String> environment = new HashMap<>(settings.environment());
        // A configuration must not be able to send the audit to other folders.
        environment.putAll(
                Maps.filterKeys(entry.settings(), name -> name.matches("(?i)(npm|uv|pip)_.*(registry|index|links).*")));
        return new Laptop(
                start.name(),
                gate,
                start.invocation().program(),
                start.invocation().options(),
                start.written().value().strip(),
                start.pinned(),
                new Settings(environment),
                ClientFiles.projectOf(file.path()),
                dependencies);
    }
}
