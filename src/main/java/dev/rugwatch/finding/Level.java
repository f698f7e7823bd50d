package dev.rugwatch.finding;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Labelled;
import java.util.stream.Stream;

/** How much attention a finding needs, in rising order. */
public enum Level implements Labelled {
    CHANGED,
    REVIEW,
    ALERT;

    public boolean atLeast(Level other) {
        return compareTo(other) >= 0;
    }

    public static Level parse(String text) {
        return Stream.of(values())
                .filter(level -> level.label().equals(text))
                .findFirst()
                .orElseThrow(() -> new BadInputException("'" + text + "' is no level; use changed, review or alert"));
    }
}
