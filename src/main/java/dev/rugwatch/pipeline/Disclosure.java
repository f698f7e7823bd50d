package dev.rugwatch.pipeline;

import dev.rugwatch.feed.FeedSettings;
import dev.rugwatch.model.Labelled;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import java.time.Duration;
import java.util.Optional;

/** How long an alert is kept from the public; zero for not at all. */
record Disclosure(Duration hold) {
    private static final Setting<Optional<Mode>> MODE = Setting.choice("RUGWATCH_DISCLOSURE", Mode.class);

    private enum Mode implements Labelled {
        IMMEDIATE,
        HELD
    }

    static Disclosure of(Settings settings) {
        Mode mode = settings.get(MODE).orElse(FeedSettings.of(settings).following() ? Mode.HELD : Mode.IMMEDIATE);
        Duration hold = settings.get(Setting.HOLD);
        return new Disclosure(mode == Mode.HELD ? hold : Duration.ZERO);
    }
}
