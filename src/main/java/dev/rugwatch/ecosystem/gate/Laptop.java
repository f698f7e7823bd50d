package dev.rugwatch.ecosystem.gate;

import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A protected entry, and the machine that it runs on.
 *
 * @param gate the address that the entry gives its installer
 * @param program the runner, such as `npx`
 * @param options the runner's
 * @param spec the package as the entry spells it
 * @param pinned whether it asks for an exact version
 * @param settings the entry's variables over the machine's
 * @param project the folder that a client would start it in
 * @param dependencies the names in its tree; empty if those are not known
 */
public record Laptop(
        PackageName server,
        String gate,
        String program,
        List<String> options,
        String spec,
        boolean pinned,
        Settings settings,
        Path project,
        Optional<Set<String>> dependencies) {
    public Path home() {
        return settings.home();
    }
}
