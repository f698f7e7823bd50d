package dev.rugwatch.scan;

import dev.rugwatch.recording.Recording;
import dev.rugwatch.sandbox.Sandbox;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Deals with the processes that a server or an install script leaves behind. */
final class Descendants {
    private final Sandbox sandbox;
    private final Waiter waiter;
    private final Consumer<String> gaps;
    private final List<Recording.Survivor> survivors = new ArrayList<>();

    Descendants(Sandbox sandbox, Waiter waiter, Consumer<String> gaps) {
        this.sandbox = sandbox;
        this.waiter = waiter;
        this.gaps = gaps;
    }

    /** Watches whatever a finished program left running, notes what stays, and then ends it all. */
    void outwait() {
        Waiter.waitUntil(sandbox::empty, Duration.ofMillis(700));
        waiter.idle(Duration.ofSeconds(10));
        sandbox.cgroup().processes().forEach(pid -> survivors.add(new Recording.Survivor(System.nanoTime(), pid)));
        waiter.idle(Waiter.IDLE);
        Waiter.waitUntil(sandbox::empty, Duration.ofSeconds(1));
        sandbox.capsReached().forEach(gaps);
        sandbox.killAll();
        waiter.settle();
    }

    void killAll() {
        sandbox.killAll();
    }

    boolean anyRunning() {
        return !sandbox.empty();
    }

    List<Recording.Survivor> survivors() {
        return List.copyOf(survivors);
    }
}
