package dev.rugwatch.ecosystem;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Takedown;

/** Someone asked for a package that has been taken down. */
public final class TakenDownException extends BadInputException {
    private static final long serialVersionUID = 1;

    private final transient Takedown takedown;

    TakenDownException(Takedown takedown) {
        super(takedown.describe() + "; remove it wherever it is installed");
        this.takedown = takedown;
    }

    public Takedown takedown() {
        return takedown;
    }
}
