package dev.rugwatch.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.math.Quantiles;
import dev.rugwatch.corpus.Corpus;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.Setting;
import dev.rugwatch.testing.Lab;
import dev.rugwatch.testing.Launcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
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
        List<Double> ratios = new ArrayList<>();
        for (List<PackageRef> run : Corpus.parse(Lab.read(Path.of("corpus/releases.txt")))
                .only(name -> name.matches(System.getProperty("pairs", ".*")))
                .runs()) {
            if (run.size() > 1) {
                FileUtils.deleteDirectory(Lab.SETTINGS
                        .get(Setting.STATE_FOLDER)
                        .resolve("readings")
                        .toFile());
                // In this order, whatever has to be downloaded counts against reading.
                double with = seconds(run, true);
                double plain = seconds(run, false);
                ratios.add(with / plain);
                System.out.printf("%-70s %5.1f s against %5.1f s: %.2f%n", run.getLast(), with, plain, with / plain);
            }
        }
        double median = Quantiles.median().compute(ratios);
        System.out.printf("median of %d: %.2f%n", ratios.size(), median);

        assertThat(median).isLessThanOrEqualTo(TARGET);
    }

    private static double seconds(List<PackageRef> run, boolean readsCode) throws IOException {
        long began = System.nanoTime();
        Launcher.Outcome outcome = new Launcher(Map.of(Setting.READ_CODE.name(), String.valueOf(readsCode)))
                .run("diff", run.get(run.size() - 2).toString(), run.getLast().toString(), "--as-released");
        assertThat(outcome.code()).as(outcome.err()).isIn(0, 1, 3);
        return (System.nanoTime() - began) / 1e9;
    }
}
