package dev.rugwatch.finding;

import dev.rugwatch.model.Labelled;

/** The outcome of one comparison. None of them means safe. */
public enum Verdict implements Labelled {
    UNCHANGED,
    BASELINE,
    CHANGED,
    INCONCLUSIVE,
    REVIEW,
    ALERT;

    public static Verdict of(Level level) {
        return switch (level) {
            case CHANGED -> CHANGED;
            case REVIEW -> REVIEW;
            case ALERT -> ALERT;
        };
    }

    /** Inconclusive reaches `changed` but not `review`. */
    public boolean reaches(Level level) {
        return compareTo(of(level)) >= 0;
    }

    public boolean quiet() {
        return compareTo(CHANGED) <= 0;
    }
}
