package dev.rugwatch.scan;

import java.util.function.Consumer;

/** Lets something happen a number of times, and records a gap if it is then wanted again. */
final class Cap {
    private final int most;
    private final String what;
    private final Consumer<String> gaps;
    private int used;

    /** @param what in the plural */
    Cap(int most, String what, Consumer<String> gaps) {
        this.most = most;
        this.what = what;
        this.gaps = gaps;
    }

    boolean admits() {
        if (used == most) {
            gaps.accept(what + " were cut off after " + most);
            return false;
        }
        used++;
        return true;
    }
}
