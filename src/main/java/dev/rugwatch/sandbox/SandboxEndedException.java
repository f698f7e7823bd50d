package dev.rugwatch.sandbox;

import dev.rugwatch.model.RugwatchException;

/** The sandbox can start nothing more: its time ran out, or something inside exhausted it. */
public final class SandboxEndedException extends RugwatchException {
    private static final long serialVersionUID = 1;

    public SandboxEndedException(String message) {
        super(message);
    }
}
