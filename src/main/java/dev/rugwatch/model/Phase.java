package dev.rugwatch.model;

/** The parts of the scenario, in order. */
public enum Phase implements Labelled {
    INSTALL,
    START,
    USE,
    IDLE,
    SHUTDOWN,
    RELAUNCH
}
