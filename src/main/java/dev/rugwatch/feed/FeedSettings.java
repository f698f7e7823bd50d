package dev.rugwatch.feed;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Settings;
import dev.rugwatch.registry.McpRegistry;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * What decides how fresh the feed can be, and where it is.
 *
 * @param pollsPerMinute to each registry, by all watchers together
 * @param following whether a whole MCP registry is watched
 * @param publicUrl without a closing slash
 */
public record FeedSettings(
        Duration pollInterval,
        int pollsPerMinute,
        boolean following,
        Optional<Duration> staleAfter,
        Optional<String> publicUrl) {
    public static FeedSettings of(Settings settings) {
        return new FeedSettings(
                settings.duration("RUGWATCH_POLL_INTERVAL", Duration.ofMinutes(5)),
                // npm's terms rule out five million requests a month.
                settings.number("RUGWATCH_POLLS_PER_MINUTE", 100, 1),
                settings.get(McpRegistry.SETTING).isPresent() && settings.flag("RUGWATCH_MCP_FOLLOW", true),
                settings.duration("RUGWATCH_STALE_AFTER"),
                settings.get("RUGWATCH_PUBLIC_URL").map(url -> baseUrl(url, "RUGWATCH_PUBLIC_URL")));
    }

    public static String baseUrl(String url, String source) {
        if (!url.matches("https?://[\\w.:\\[\\]-]+(/[\\w./~%-]*)?")) {
            throw new BadInputException(source + " must be an http or https address without a login or a query");
        }
        return url.replaceFirst("/+$", "");
    }

    /** Three rounds of polls, at whichever pace is the slower. */
    Duration tolerance(int watches) {
        return staleAfter.orElseGet(() -> Collections.max(List.of(
                Duration.ofHours(following ? 3 : 1),
                pollInterval.multipliedBy(3),
                Duration.ofMinutes(3L * watches / pollsPerMinute))));
    }
}
