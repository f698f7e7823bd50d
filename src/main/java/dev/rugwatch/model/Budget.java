package dev.rugwatch.model;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Room that all kinds share, and then a reserve for each, so that a flood of one kind cannot push out another. */
public final class Budget {
    private final int reserve;
    private final Map<Object, Integer> reserveUsed = new HashMap<>();
    private int left;

    public Budget(int shared, int reserve) {
        left = shared;
        this.reserve = reserve;
    }

    /** @param kind asked for only once the shared room is used up */
    public boolean admits(int size, Supplier<Object> kind) {
        if (size <= left) {
            left -= size;
            return true;
        }
        return reserveUsed.merge(kind.get(), size, (sum, more) -> Math.min(sum + more, reserve + 1)) <= reserve;
    }
}
