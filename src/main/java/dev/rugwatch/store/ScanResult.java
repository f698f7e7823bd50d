package dev.rugwatch.store;

import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Diff;
import org.jspecify.annotations.Nullable;

/** What a worker hands in. All of it is null for a drift check that found the same dependencies. */
public record ScanResult(
        @Nullable Manifest before,
        @Nullable Manifest after,
        @Nullable Diff diff) {
    public static final ScanResult NOTHING_MOVED = new ScanResult(null, null, null);
}
