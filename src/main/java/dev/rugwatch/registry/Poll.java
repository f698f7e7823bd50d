package dev.rugwatch.registry;

import org.jspecify.annotations.Nullable;

/** What a conditional request for a package's index gave. */
public sealed interface Poll {
    record Unchanged() implements Poll {}

    record Gone() implements Poll {}

    /** @param validator to send with the next request; null if the registry gave none */
    record Listed(PackageIndex index, @Nullable String validator) implements Poll {}
}
