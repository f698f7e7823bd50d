package dev.rugwatch.pipeline;

import dev.rugwatch.feed.FeedSettings;
import dev.rugwatch.model.Labelled;
import dev.rugwatch.model.Settings;
import java.time.Duration;

/** How long an alert is kept from the public; zero for not at all. */
record Disclosure(Duration hold) {
    private enum Mode implements Labelled {
        IMMEDIATE,
        HELD
    }

    static Disclosure of(Settings settings) {
        Mode mode = settings.get("RUGWATCH_DISCLOSURE")
                .map(text -> Labelled.parse(Mode.class, "RUGWATCH_DISCLOSURE", text))
                .orElse(FeedSettings.of(settings).following() ? Mode.HELD : Mode.IMMEDIATE);
        Duration hold = settings.duration("RUGWATCH_HOLD", Duration.ofDays(3));
        return new Disclosure(mode == Mode.HELD ? hold : Duration.ZERO);
    }
}
