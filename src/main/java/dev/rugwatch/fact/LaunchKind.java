package dev.rugwatch.fact;

import dev.rugwatch.model.Labelled;

/** The launches of a scan. */
public enum LaunchKind implements Labelled {
    FIRST,
    YEARS_AHEAD,
    IN_CI,
    /** The tool sets that its documentation offers are switched on. */
    TOOL_SETS,
    /** Tools get hostile arguments, and then a bad certificate. */
    HOSTILE,
    /** Another way to start it is tried, after the first has failed. */
    TRIAL,
    /** Gates in the code are opened. It is no part of a scan's manifest. */
    FORCED;

    /** Whether the hook that measures or forces code may be loaded into its processes. */
    public boolean hooked() {
        return this == YEARS_AHEAD || this == TOOL_SETS || this == FORCED;
    }

    /** Whether the server is used as a user would use it. */
    public boolean ordinary() {
        return this != HOSTILE && this != TRIAL;
    }
}
