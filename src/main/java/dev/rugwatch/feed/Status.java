package dev.rugwatch.feed;

import com.google.common.base.Suppliers;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.Settings;
import dev.rugwatch.store.Counts;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.InstantSource;
import java.util.function.Supplier;

/** Reads how fresh the service is. */
@Singleton
public final class Status {
    private final Counts counts;
    private final FeedSettings settings;
    private final Supplier<Counts.Progress> overall;
    private final InstantSource clock;

    Status(Counts counts, Settings settings, InstantSource clock) {
        this.clock = clock;
        this.counts = counts;
        this.settings = FeedSettings.of(settings);
        overall = Suppliers.memoizeWithExpiration(
                () -> counts.progress(this.settings.following()), Duration.ofSeconds(1));
    }

    public Freshness overall() {
        return fresh(overall.get());
    }

    Freshness of(PackageName name) {
        return fresh(counts.progress(name));
    }

    private Freshness fresh(Counts.Progress progress) {
        return Freshness.of(progress, settings.tolerance(overall.get().watches()), clock.instant());
    }
}
