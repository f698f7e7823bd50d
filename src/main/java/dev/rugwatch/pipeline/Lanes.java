package dev.rugwatch.pipeline;

import dev.rugwatch.store.Job;
import java.time.Duration;
import java.util.List;

/** Decides whether a worker takes another job beside those that it has, so that a slow one holds up no new release. */
final class Lanes {
    enum Room {
        NONE,
        FOR_URGENT,
        FOR_ANY
    }

    record Running(Job job, Duration age) {
        /** One that has failed before may well be slow again. */
        private boolean holdsUpOthers() {
            return job.priority().urgent() && job.attempts() == 1;
        }
    }

    /** For how long no, one or two urgent jobs have the worker to themselves. Most are done by then. */
    private static final List<Duration> PATIENCE =
            List.of(Duration.ZERO, Duration.ofSeconds(10), Duration.ofMinutes(2));

    private Lanes() {}

    static Room beside(List<Running> running) {
        if (running.isEmpty()) {
            return Room.FOR_ANY;
        }
        List<Running> urgent = running.stream().filter(Running::holdsUpOthers).toList();
        return running.size() < PATIENCE.size()
                        && urgent.stream().allMatch(one -> one.age().compareTo(PATIENCE.get(urgent.size())) >= 0)
                ? Room.FOR_URGENT
                : Room.NONE;
    }
}
