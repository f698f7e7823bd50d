package dev.rugwatch.fact;

import dev.rugwatch.model.Labelled;

/** The parts of the scenario, in order. */
public enum Phase implements Labelled {
    INSTALL,
    START,
    USE,
    IDLE,
    SHUTDOWN,
    RELAUNCH
}
