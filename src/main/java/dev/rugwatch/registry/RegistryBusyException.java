package dev.rugwatch.registry;

import java.time.Duration;

/** A registry has asked not to be asked for a while. */
public final class RegistryBusyException extends NotYetException {
    private static final long serialVersionUID = 1;

    RegistryBusyException(String registry, Duration pause) {
        super(registry + " asks for a pause of " + Math.max(1, pause.toSeconds()) + " s", pause);
    }
}
