package dev.rugwatch.testing;

import dev.rugwatch.registry.ArchiveCache;
import dev.rugwatch.registry.Release;

/** An inert package of either ecosystem. */
public interface Sample {
    /** The same for the same files, however they are packed. */
    String sourcesDigest();

    Release releaseIn(ArchiveCache cache);

    default Release release() {
        return releaseIn(Lab.scanner().archives());
    }
}
