package dev.rugwatch.model;

import com.google.common.base.Throwables;
import java.util.Objects;

/** Rugwatch or something it depends on failed. Never a statement about a package. */
public class RugwatchException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public RugwatchException(String message) {
        super(message);
    }

    /** Appends the innermost cause, so that one line is enough. */
    public RugwatchException(String message, Throwable cause) {
        super(message + ": " + describe(cause), cause);
    }

    public static String describe(Throwable failure) {
        return Throwables.getCausalChain(failure).reversed().stream()
                .map(Throwable::getMessage)
                .filter(Objects::nonNull)
                .flatMap(message -> message.lines().limit(1))
                .findFirst()
                .orElse(failure.getClass().getSimpleName());
    }

    public static RugwatchException interrupted() {
        Thread.currentThread().interrupt();
        return new RugwatchException("interrupted");
    }
}
