package dev.rugwatch.scan;

import dev.rugwatch.launch.LaunchOptions;
import dev.rugwatch.launch.LaunchSearch;
import dev.rugwatch.model.LaunchPlan;
import dev.rugwatch.registry.Release;
import org.jspecify.annotations.Nullable;

/**
 * One sandbox's worth of work.
 *
 * @param plan already overridden by the options
 * @param search null to keep to this launch
 */
public record ScanRequest(
        Release release,
        LaunchOptions options,
        LaunchPlan plan,
        ReleaseDocs docs,
        @Nullable LaunchSearch search) {}
