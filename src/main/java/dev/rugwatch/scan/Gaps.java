package dev.rugwatch.scan;

import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/** What one scan could not observe. Any thread may add to it. */
final class Gaps implements Consumer<String> {
    private final SortedSet<String> gaps = new TreeSet<>();

    @Override
    public synchronized void accept(String what) {
        gaps.add(what);
    }

    synchronized List<String> all() {
        return List.copyOf(gaps);
    }
}
