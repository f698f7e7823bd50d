package dev.rugwatch.audit;

import dev.rugwatch.model.Labelled;

/** What sort of thing an entry starts. Only a package can be looked up. */
public enum Kind implements Labelled {
    PACKAGE,
    REMOTE,
    CONTAINER,
    LOCAL,
    UNREADABLE
}
