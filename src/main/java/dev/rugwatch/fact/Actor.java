package dev.rugwatch.fact;

import dev.rugwatch.model.Labelled;

/** Who did something. Install scripts are the package, not the installer. */
public enum Actor implements Labelled {
    INSTALLER,
    PACKAGE
}
