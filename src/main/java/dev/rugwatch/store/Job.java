package dev.rugwatch.store;

import dev.rugwatch.model.Labelled;
import dev.rugwatch.model.PackageRef;
import org.jspecify.annotations.Nullable;

/**
 * One release to scan.
 *
 * @param baseline the version before it; null for the first one that is scanned
 * @param asReleased whether it is history, and not what would be installed today
 */
public record Job(
        long id,
        PackageRef release,
        @Nullable String baseline,
        boolean asReleased,
        State state,
        int attempts,
        @Nullable String error) {
    public enum State implements Labelled {
        QUEUED,
        RUNNING,
        DONE,
        FAILED
    }
}
