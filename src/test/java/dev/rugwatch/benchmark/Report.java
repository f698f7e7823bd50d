package dev.rugwatch.benchmark;

import com.google.common.math.Quantiles;
import java.util.Collection;

/** Prints what is measured as it comes, and counts the targets that were missed. */
final class Report {
    private int missed;

    static double median(Collection<Double> values) {
        return Quantiles.median().compute(values);
    }

    static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    void detail(String text) {
        System.out.println("    " + text);
    }

    void atMost(String figure, double value, double target) {
        figure(figure, value, "at most " + target, value <= target);
    }

    void atLeast(String figure, double value, double target) {
        figure(figure, value, "at least " + target, value >= target);
    }

    private void figure(String figure, double value, String target, boolean met) {
        missed += met ? 0 : 1;
        System.out.printf("%-64s %6.2f   target: %s%s%n", figure, value, target, met ? "" : ", MISSED");
    }

    boolean allMet() {
        return missed == 0;
    }
}
