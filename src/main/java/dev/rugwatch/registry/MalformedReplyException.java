package dev.rugwatch.registry;

import dev.rugwatch.model.RugwatchException;

/** A registry answered with something that cannot be read. */
public final class MalformedReplyException extends RugwatchException {
    private static final long serialVersionUID = 1;

    public MalformedReplyException(String what, Throwable cause) {
        super("cannot read " + what, cause);
    }
}
