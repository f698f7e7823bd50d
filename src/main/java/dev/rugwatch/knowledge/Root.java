package dev.rugwatch.knowledge;

/** The folder that a path starts from, which is somewhere else on every machine. */
public enum Root {
    HOME,
    /** The user's project. */
    WORKSPACE,
    /** The package's own folder. */
    PACKAGE,
    /** The folder that it was installed in, with its dependencies. */
    INSTALL,
    /** The top of the file system. */
    SYSTEM
}
