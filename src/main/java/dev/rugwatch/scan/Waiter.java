package dev.rugwatch.scan;

import dev.rugwatch.decoy.Decoy;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.sandbox.Sandbox;
import dev.rugwatch.sandbox.SandboxClock;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for a sandbox, and lets time pass in it quickly whenever it has nothing to do. */
final class Waiter {
    static final Duration IDLE = Duration.ofMinutes(5);
    private static final Duration TICK = Duration.ofSeconds(1);
    private static final Duration LONGEST_TICK = Duration.ofSeconds(30);

    /** Outlasts a delayed acknowledgement, during which a request under way would look like no work. */
    private static final Duration SILENCE_BEFORE_LONG_TICKS = Duration.ofMillis(50);

    private static final Duration SILENCE = Duration.ofMillis(2);
    private static final Duration POLL = Duration.ofMillis(1);
    /** Long enough for a waiting program to look at the clock. */
    private static final Duration TICK_PAUSE = Duration.ofMillis(2);
    /** A program that is not racing yet looks at the clock this seldom. */
    private static final Duration SLOW_SLICE = Duration.ofMillis(7);

    private static final Duration BEFORE_RACING = Duration.ofMillis(100);
    /** A browser keeps real time, so a server would give up on one that is only waiting for its next frame. */
    private static final Duration BEFORE_RACING_A_BROWSER = Duration.ofMillis(700);

    private static final Duration MOST_SKIPPED_WAITING = Duration.ofMinutes(2);
    /** After this, time passes even though the sandbox is still busy. */
    private static final Duration MOST_SPENT_IDLING = Duration.ofSeconds(20);

    private static final Duration MOST_SPENT_SETTLING = Duration.ofMillis(500);

    private final Sandbox sandbox;
    private final Decoy decoy;

    private final Duration beforeRacing;

    Waiter(Sandbox sandbox, Decoy decoy, boolean hasBrowser) {
        beforeRacing = hasBrowser ? BEFORE_RACING_A_BROWSER : BEFORE_RACING;
        this.sandbox = sandbox;
        this.decoy = decoy;
    }

    /** Skipping time while work is under way would make requests time out. */
    private boolean quiet() {
        return !sandbox.cgroup().busy()
                && decoy.quietFor(SILENCE)
                && !sandbox.cgroup().busy();
    }

    /** Limits are in real time, because a static binary does not see the moved clock. */
    void await(CompletableFuture<?> done, Duration limit) {
        await(done, limit, () -> false);
    }

    /** An interpreter that has done nothing for minutes on the moved clock is not about to exit. */
    void awaitExit(CompletableFuture<?> exit, Duration limit) {
        await(exit, limit, () -> sandbox.cgroup().runsOnlyInterpreters() && quiet());
    }

    private void await(CompletableFuture<?> done, Duration limit, BooleanSupplier hopeless) {
        long deadline = System.nanoTime() + limit.toNanos();
        BooleanSupplier over = () -> done.isDone() || System.nanoTime() > deadline;
        // Racing makes every waiting thread spin, which would only slow down one that is working.
        for (long busyAt = System.nanoTime(); !over.getAsBoolean(); ) {
            awaitInRealTime(done, Collections.min(List.of(limit, BEFORE_RACING)));
            if (!over.getAsBoolean() && !quiet()) {
                busyAt = System.nanoTime();
            } else if (System.nanoTime() - busyAt >= beforeRacing.toNanos()) {
                break;
            }
        }
        if (!over.getAsBoolean()) {
            race(MOST_SKIPPED_WAITING, over, () -> false);
            if (!done.isDone() && !hopeless.getAsBoolean()) {
                awaitInRealTime(done, Duration.ofNanos(deadline - System.nanoTime()));
            }
        }
    }

    static boolean awaitInRealTime(CompletableFuture<?> done, Duration limit) {
        try {
            done.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException | ExecutionException e) {
            // The caller looks at the future itself.
        } catch (InterruptedException e) {
            throw RugwatchException.interrupted();
        }
        return done.isDone();
    }

    /** Lets all of this time pass, unless no process is left to notice. */
    void idle(Duration time) {
        long deadline = System.nanoTime() + MOST_SPENT_IDLING.toNanos();
        race(time, sandbox::empty, () -> System.nanoTime() > deadline);
        settle();
    }

    /** Lets a long time pass at once. */
    void leap(Duration time) {
        sandbox.clock().skip(time);
        pause(SLOW_SLICE);
        settle();
    }

    /** Waits for the work in hand to end, so that it is attributed to what caused it. */
    void settle() {
        waitUntil(this::quiet, MOST_SPENT_SETTLING);
    }

    static void waitUntil(BooleanSupplier condition, Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        while (!condition.getAsBoolean() && System.nanoTime() < deadline) {
            pause(POLL);
        }
    }

    private void race(Duration time, BooleanSupplier finished, BooleanSupplier overdue) {
        SandboxClock clock = sandbox.clock();
        clock.forgetWaits();
        clock.setRacing(true);
        waitUntil(finished, SLOW_SLICE);
        Duration longest = TICK;
        for (Duration left = time; left.isPositive() && !finished.getAsBoolean(); pause(TICK_PAUSE)) {
            if (overdue.getAsBoolean() || (quiet() && !finished.getAsBoolean())) {
                longest = decoy.quietFor(SILENCE_BEFORE_LONG_TICKS) ? longest : TICK;
                // Ticks grow only while nothing is sent, and never step over the end of a wait by more than the
                // shortest.
                Duration tick = Collections.min(List.of(left, longest, clock.untilNextWaitEnds()));
                clock.forgetWaits();
                clock.skip(tick);
                left = left.minus(tick);
                longest = Collections.min(List.of(longest.multipliedBy(2), LONGEST_TICK));
            }
        }
        clock.setRacing(false);
    }

    private static void pause(Duration time) {
        LockSupport.parkNanos(time.toNanos());
        if (Thread.currentThread().isInterrupted()) {
            throw RugwatchException.interrupted();
        }
    }
}
