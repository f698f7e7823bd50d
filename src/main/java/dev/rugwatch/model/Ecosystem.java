package dev.rugwatch.model;

/** Where a package is published. */
public enum Ecosystem implements Labelled {
    NPM,
    PYPI
}
