package dev.rugwatch.fact;

import dev.rugwatch.model.Labelled;

/** Whether something happened while the package was installed or while it ran. */
public enum Stage implements Labelled {
    INSTALL,
    RUN
}
