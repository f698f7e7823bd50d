package dev.rugwatch.finding;

import dev.rugwatch.model.Labelled;

/** How a finding was obtained. */
public enum Basis implements Labelled {
    /** It happened by itself. */
    OBSERVED,
    /** It happened once its condition was made to hold. */
    FORCED,
    /** It is in the code, and was not seen to happen. */
    READ
}
