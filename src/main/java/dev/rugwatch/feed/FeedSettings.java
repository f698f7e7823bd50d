package dev.rugwatch.feed;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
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
                settings.get(Setting.POLL_INTERVAL).orElse(Duration.ofMinutes(5)),
                settings.get(Setting.POLLS_PER_MINUTE),
                settings.get(Setting.MCP_REGISTRY).isPresent() && settings.get(Setting.MCP_FOLLOW),
                settings.get(Setting.STALE_AFTER),
                settings.get(Setting.PUBLIC_URL).map(url -> baseUrl(url, Setting.PUBLIC_URL.name())));
    }

    public static String baseUrl(String url, String source) {
        if (!url.matches("https?://[\\w.:\\[\\]-]+(/[\\w./~%-]*)?")) {
            throw new BadInputException(source + " must be an http or https address without a login or a query");
        }
        return url.replaceFirst("/+$", "");
    }

    /** Ten minutes' worth. */
    public int mostPollsAtOnce() {
        return 10 * pollsPerMinute;
    }

    /** Three rounds of polls, at whichever pace is the slower. */
    Duration tolerance(int watches) {
        return staleAfter.orElseGet(() -> Collections.max(List.of(
                Duration.ofHours(following ? 3 : 1),
                pollInterval.multipliedBy(3),
                Duration.ofMinutes(3L * watches / pollsPerMinute))));
    }
}
