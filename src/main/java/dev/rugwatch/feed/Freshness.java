package dev.rugwatch.feed;

import static java.util.Objects.requireNonNullElse;

import dev.rugwatch.store.Counts;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * How far the service is behind, so that a stale feed cannot pass for a quiet one.
 *
 * @param polledAt the last poll that a registry answered; null if there has been none
 * @param behindSeconds the age of the oldest poll that is overdue or new release that is waiting
 * @param staleAt when a copy of this must be taken for stale
 * @param failing the watches whose last poll failed
 */
public record Freshness(
        @Nullable Instant polledAt,
        long behindSeconds,
        boolean stale,
        Instant staleAt,
        int watches,
        int queued,
        int setAside,
        int failing) {
    static Freshness of(Counts.Progress progress, Duration tolerance, Instant now) {
        Instant complete = requireNonNullElse(progress.completeUntil(), now);
        Instant staleAt = complete.plus(tolerance).truncatedTo(ChronoUnit.SECONDS);
        Instant polledAt = progress.polledAt();
        return new Freshness(
                polledAt == null ? null : polledAt.truncatedTo(ChronoUnit.SECONDS),
                Math.max(0, Duration.between(complete, now).toSeconds()),
                now.isAfter(staleAt),
                staleAt,
                progress.watches(),
                progress.queued(),
                progress.setAside(),
                progress.failing());
    }

    String describe() {
        return (stale ? "STALE: releases may be missing. " : "")
                + (polledAt == null ? "No registry has been polled yet." : "Last polled at " + polledAt + ".")
                + (failing == 0 ? "" : " The polls of " + failing + " of " + watches + " packages are failing.");
    }
}
