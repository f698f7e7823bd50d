package dev.rugwatch.model;

/** Whether something happened while the package was installed or while it ran. */
public enum Stage implements Labelled {
    INSTALL,
    RUN
}
