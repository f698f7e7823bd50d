package dev.rugwatch.testing;

import dev.rugwatch.registry.Release;

/** An inert package of either ecosystem. */
public interface Sample {
    Release release();
}
