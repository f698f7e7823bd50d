package dev.rugwatch.registry;

import dev.rugwatch.model.RugwatchException;
import java.time.Duration;

/** A registry has asked not to be asked for a while. */
public final class RegistryBusyException extends RugwatchException {
    private static final long serialVersionUID = 1;

    private final Duration pause;

    RegistryBusyException(String registry, Duration pause) {
        super(registry + " asks for a pause of " + Math.max(1, pause.toSeconds()) + " s");
        this.pause = pause;
    }

    public Duration pause() {
        return pause;
    }
}
