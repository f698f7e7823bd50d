package dev.rugwatch.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.math.Quantiles;
import dev.rugwatch.compare.Comparer;
import dev.rugwatch.compare.Scanner;
import dev.rugwatch.compare.Side;
import dev.rugwatch.corpus.Corpus;
import dev.rugwatch.launch.LaunchOptions;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import dev.rugwatch.registry.Release;
import dev.rugwatch.testing.Lab;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Times the last pair of each corpus server as released, with and without reading and forcing. Nothing that was read
 * before is reused. `-Dpairs=REGEX` chooses the servers.
 */
@Tag("machine")
class CodeCost {
    private static final double TARGET = 1.3;

    @Test
    void readingAndForcingAddLittleToADiff() throws IOException {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.put(Setting.READ_CODE.name(), "false");
        List<Double> ratios = new ArrayList<>();
        try (Scanner without = new Scanner(new Settings(environment), _ -> {})) {
            for (List<PackageRef> run : Corpus.parse(Lab.read(Path.of("corpus/releases.txt")))
                    .only(name -> name.matches(System.getProperty("pairs", ".*")))
                    .runs()) {
                if (run.size() > 1) {
                    List<Release> pair = run.subList(run.size() - 2, run.size()).stream()
                            .map(ref -> without.registries().release(ref).asReleased())
                            .toList();
                    FileUtils.deleteDirectory(Lab.SETTINGS
                            .get(Setting.STATE_FOLDER)
                            .resolve("readings")
                            .toFile());
                    // In this order, whatever has to be downloaded counts against reading.
                    double with = seconds(Lab.scanner(), pair);
                    double plain = seconds(without, pair);
                    ratios.add(with / plain);
                    System.out.printf(
                            "%-70s %5.1f s against %5.1f s: %.2f%n", run.getLast(), with, plain, with / plain);
                }
            }
        }
        double median = Quantiles.median().compute(ratios);
        System.out.printf("median of %d: %.2f%n", ratios.size(), median);

        assertThat(median).isLessThanOrEqualTo(TARGET);
    }

    private static double seconds(Scanner scanner, List<Release> pair) {
        long began = System.nanoTime();
        new Comparer(scanner, LaunchOptions.NONE).compare(Side.of(pair.getFirst()), Side.of(pair.getLast()));
        return (System.nanoTime() - began) / 1e9;
    }
}
