package dev.rugwatch.pipeline;

import dev.rugwatch.feed.FeedSettings;
import dev.rugwatch.model.Setting;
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
                settings.get(Setting.MCP_POLL_INTERVAL)
                        .or(() -> settings.get(Setting.POLL_INTERVAL))
                        .orElse(Duration.ofHours(1)),
                settings.get(Setting.DRIFT_INTERVAL),
                settings.get(Setting.LOOKUP_SCANS_PER_HOUR));
    }
}
