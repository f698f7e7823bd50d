package dev.rugwatch.scan;

import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The time that one sandbox's scenario has. */
final class Deadline {
    /** Up to this much of the time spent waiting for the registry is not counted against a package. */
    private static final Duration REGISTRY_ALLOWANCE = Duration.ofMinutes(3);

    private static final Duration SCENARIO_LIMIT = Duration.ofMinutes(10);

    private final long end = System.nanoTime() + SCENARIO_LIMIT.toNanos();
    private final Supplier<Duration> registryWait;
    private final Consumer<String> gaps;

    Deadline(Supplier<Duration> registryWait, Consumer<String> gaps) {
        this.registryWait = registryWait;
        this.gaps = gaps;
    }

    /** False, with a gap, once the time is used up. */
    boolean hasTime() {
        boolean inTime = System.nanoTime() < end + Math.min(registryWait.get().toNanos(), REGISTRY_ALLOWANCE.toNanos());
        if (!inTime) {
            gaps.accept("the scan was cut off after " + SCENARIO_LIMIT.toMinutes() + " minutes");
        }
        return inTime;
    }

    boolean registryWasSlow() {
        return registryWait.get().compareTo(REGISTRY_ALLOWANCE) > 0;
    }
}
