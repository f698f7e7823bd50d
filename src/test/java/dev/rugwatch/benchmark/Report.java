package dev.rugwatch.benchmark;

import com.google.common.math.Quantiles;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.testing.Shells;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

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

    /** Of the whole machine since it started, so that the engine, the sandboxes and the database count too. */
    static double processorSeconds() {
        return Double.parseDouble(
                Shells.run(
                        "awk -v hertz=$(getconf CLK_TCK) '/^cpu / { printf \"%.2f\", ($2 + $3 + $4 + $7 + $8) / hertz }' /proc/stat"));
    }

    void detail(String text) {
        System.out.println("    " + text);
    }

    void atMost(String figure, double value, double target) {
        figure(figure, value, "at most " + target, value <= target);
    }

    /** The median of all, with that of each ecosystem beside it. */
    void atMost(String figure, Map<PackageRef, Double> values, double target) {
        values.keySet().stream()
                .collect(Collectors.groupingBy(
                        release -> release.name().ecosystem().label(),
                        TreeMap::new,
                        Collectors.mapping(values::get, Collectors.toList())))
                .forEach((ecosystem, each) -> detail("%s: %.2f".formatted(ecosystem, median(each))));
        atMost(figure, median(values.values()), target);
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
