package dev.rugwatch.fact;

import dev.rugwatch.model.Labelled;

/** The launches of a scan. */
public enum LaunchKind implements Labelled {
    FIRST,
    YEARS_AHEAD,
    IN_CI,
    /** Tools get hostile arguments. */
    HOSTILE,
    /** Another way to start it is tried, after the first has failed. */
    TRIAL,
    /** Gates in the code are opened. It is no part of a scan's manifest. */
    FORCED;

    /** Whether the server is used as a user would use it. */
    public boolean ordinary() {
        return this != HOSTILE && this != TRIAL;
    }
}
