package dev.rugwatch.diff.code;

import dev.rugwatch.code.Target;
import dev.rugwatch.fact.Manifest;
import java.util.List;

/**
 * What one forced launch showed.
 *
 * @param entered those of its targets whose gates were opened, by a report that the package can forge
 * @param commands the words of every one that was run, since a manifest keeps only samples
 */
public record ForcedRun(Manifest manifest, List<Target> targets, List<Target> entered, List<List<String>> commands) {
    /** What the launch did counts, whatever its report says. */
    List<Target> suspects() {
        return entered.isEmpty() ? targets : entered;
    }
}
