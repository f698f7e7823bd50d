package dev.rugwatch.pipeline;

import dev.rugwatch.feed.Alert;
import dev.rugwatch.feed.Sender;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.store.Outbox;
import dev.rugwatch.store.Subscription;
import io.quarkus.logging.Log;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Objects;
import java.util.Optional;

/** Delivers what is in the outbox, at least once. Each subscription has a thread, so a slow receiver holds up no other. */
@Singleton
public final class AlertDelivery {
    private static final Duration TURN = Duration.ofSeconds(10);
    private static final Duration CLAIM = TURN.plus(Sender.TIME_LIMIT).plusSeconds(5);
    private static final Duration BETWEEN_SLACK_MESSAGES = Duration.ofSeconds(1);
    private static final int GONE = 410;

    private final Outbox outbox;
    private final Sender sender;
    private final InstantSource clock;

    AlertDelivery(Outbox outbox, Sender sender, InstantSource clock) {
        this.clock = clock;
        this.outbox = outbox;
        this.sender = sender;
    }

    @Scheduled(every = "1s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void deliver() {
        outbox.claim(CLAIM)
                .forEach(subscription -> Thread.startVirtualThread(() -> {
                    try {
                        outbox.release(subscription, drain(subscription));
                    } catch (RugwatchException e) {
                        Log.warnf("Cannot deliver to %s: %s", subscription, e.getMessage());
                    }
                }));
    }

    /** Returns how long the receiver is to be left alone. */
    private Duration drain(Subscription subscription) {
        long until = System.nanoTime() + TURN.toNanos();
        boolean woken = false;
        for (Optional<Outbox.Message> next = outbox.next(subscription);
                next.isPresent() && System.nanoTime() < until;
                next = outbox.next(subscription)) {
            Sender.Outcome outcome = attempt(subscription, next.get());
            if (!outcome.delivered()) {
                return outcome.pause();
            }
            if (!woken) {
                outbox.wake(subscription);
                woken = true;
            }
            if (subscription.kind() == Subscription.Kind.SLACK) {
                return BETWEEN_SLACK_MESSAGES;
            }
        }
        return Duration.ZERO;
    }

    private Sender.Outcome attempt(Subscription subscription, Outbox.Message message) {
        Sender.Outcome outcome = sender.send(subscription, message);
        outbox.record(message, outcome.delivered(), outcome.status(), outcome.error());
        if (Objects.equals(outcome.status(), GONE)) {
            outbox.disable(subscription);
        }
        return outcome;
    }

    /** Sends one message now, and only once. Returns its entry in the log. */
    public Outbox.Delivery test(Subscription subscription) {
        Outbox.Message message =
                outbox.add(subscription, "test", Alert.testBody(subscription.kind(), clock.instant()), true);
        attempt(subscription, message);
        return outbox.log(subscription).stream()
                .filter(delivery -> delivery.id().equals(message.id()))
                .findFirst()
                .orElseThrow();
    }
}
