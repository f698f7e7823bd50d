package dev.rugwatch.registry;

import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.RugwatchException;
import java.time.Duration;
import java.time.Instant;

/** A registry will answer later, so this is no failure. */
public class NotYetException extends RugwatchException {
    private static final long serialVersionUID = 1;

    /** npm can list a version a quarter of an hour before it serves the archive. */
    private static final Duration MOST_LAG = Duration.ofHours(1);

    private final Duration pause;

    NotYetException(String message, Duration pause) {
        super(message);
        this.pause = pause;
    }

    /** For a release whose archive is missing. */
    public static void throwIfJustListed(PackageRef release, Instant listedAt) {
        Duration age = Duration.between(listedAt, Instant.now()).abs();
        if (age.compareTo(MOST_LAG) < 0) {
            throw new NotYetException(
                    "the registry lists " + release + " but does not serve it yet; try again in a few minutes",
                    Duration.ofSeconds(Math.clamp(age.toSeconds() / 4, 2, 60)));
        }
    }

    /** How long to wait before asking again. */
    public Duration pause() {
        return pause;
    }
}
