package dev.rugwatch.model;

/** The three launches of a scan. */
public enum Occasion implements Labelled {
    FIRST,
    YEARS_AHEAD,
    IN_CI
}
