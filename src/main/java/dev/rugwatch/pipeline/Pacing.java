package dev.rugwatch.pipeline;

import dev.rugwatch.feed.FeedSettings;
import dev.rugwatch.model.Settings;
import java.time.Duration;

/**
 * How often registries are asked.
 *
 * @param lookupScansPerHour how many unknown releases public lookups may queue
 */
record Pacing(Duration poll, Duration mcpPoll, Duration drift, int lookupScansPerHour) {
    static Pacing of(Settings settings) {
        return new Pacing(
                FeedSettings.of(settings).pollInterval(),
                settings.duration(
                        "RUGWATCH_MCP_POLL_INTERVAL", settings.duration("RUGWATCH_POLL_INTERVAL", Duration.ofHours(1))),
                settings.duration("RUGWATCH_DRIFT_INTERVAL", Duration.ofDays(1)),
                settings.number("RUGWATCH_LOOKUP_SCANS_PER_HOUR", 0, 0));
    }
}
