package dev.rugwatch.fact;

/** One entry of a resolved tree. `integrity` is empty for a package bundled in another. */
public record Dependency(String path, String name, String version, String integrity) {}
