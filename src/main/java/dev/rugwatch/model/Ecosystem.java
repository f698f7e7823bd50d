package dev.rugwatch.model;

/** Where a package is published, and how references to it are written. `PackageManager` adds all that can be done with one. */
public interface Ecosystem {
    /** The prefix of its references, and its type in a purl and in an MCP registry. */
    String label();

    /** Must refuse whatever is not safe in a URL path, a file name and a command line. */
    boolean validName(String name);

    /** The one spelling of a name, or of a pattern of names, that has several. */
    default String normalName(String name) {
        return name;
    }

    /** Reads what follows the prefix. No version means `latest`. */
    PackageRef parse(String reference);
}
