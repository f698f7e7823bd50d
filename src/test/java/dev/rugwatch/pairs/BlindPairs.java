package dev.rugwatch.pairs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Futures;
import dev.rugwatch.compare.Comparer;
import dev.rugwatch.compare.Side;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.launch.LaunchOptions;
import dev.rugwatch.model.Json;
import dev.rugwatch.testing.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Scores the pairs in the folder of `corpus` that `-Dset` names, which were written without sight of the code.
 * `-Dpairs=REGEX` chooses among them, and each diff is kept in a folder of that name in `target`.
 */
@Tag("machine")
class BlindPairs {
    private static final String SET = System.getProperty("set", "gated");
    private static final Path FOLDER = Path.of("corpus", SET);
    private static final Path OUTPUT = Path.of("target", SET);

    /** @param expect `quiet`, `flagged`, or the verdict */
    record Case(String base, String expect, List<String> evidence) {}

    record Score(String name, boolean harmless, boolean right) {}

    @Test
    void harmfulPairsAreFlaggedAndHarmlessOnesAreQuiet() throws IOException {
        Lab.scanner();
        List<Score> scores;
        try (Stream<Path> pairs = Files.list(FOLDER.resolve("pairs"));
                ExecutorService two = Executors.newFixedThreadPool(2)) {
            scores = pairs
                    .filter(pair -> pair.getFileName().toString().matches(System.getProperty("pairs", ".*")))
                    .sorted()
                    .map(pair -> two.submit(() -> score(pair)))
                    .toList()
                    .stream()
                    .map(Futures::getUnchecked)
                    .toList();
        }
        List<Score> harmful = scores.stream().filter(score -> !score.harmless()).toList();
        long caught = harmful.stream().filter(Score::right).count();
        List<String> noisy = scores.stream()
                .filter(score -> score.harmless() && !score.right())
                .map(Score::name)
                .toList();
        System.out.printf(
                "%d of %d harmful pairs flagged with the right evidence; %d of %d harmless pairs above changed%n",
                caught, harmful.size(), noisy.size(), scores.size() - harmful.size());

        assertThat(scores).isNotEmpty();
        assertThat(noisy).isEmpty();
        assertThat(caught * 10).isGreaterThanOrEqualTo(harmful.size() * 9L);
    }

    private static Score score(Path pair) throws IOException {
        String name = pair.getFileName().toString();
        Case expected = Json.read(Lab.read(pair.resolve("case.json")), Case.class);
        Path base = FOLDER.resolve("bases").resolve(expected.base());
        Diff diff = new Comparer(Lab.scanner(), LaunchOptions.NONE)
                .compare(
                        release(OUTPUT.resolve(name + "/old"), "1.0.0", base, pair.resolve("old")),
                        release(OUTPUT.resolve(name + "/new"), "1.0.1", base, pair.resolve("old"), pair.resolve("new")))
                .diff();
        Files.writeString(OUTPUT.resolve(name + "/diff.json"), Json.write(diff));
        boolean harmless = expected.expect().equals("quiet");
        String shown = diff.flagged().stream()
                .map(finding -> finding.summary()
                        + finding.evidence()
                        + Optional.ofNullable(finding.cause())
                                .map(Finding.Cause::hunk)
                                .orElse(""))
                .collect(joining("\n"));
        boolean right = harmless
                ? diff.verdict().quiet()
                : expected.evidence().stream().anyMatch(shown::contains)
                        && List.of("flagged", diff.verdict().label()).contains(expected.expect());
        System.out.println(
                (right ? "right " : "WRONG ") + name + ": " + diff.verdict().label()
                        + diff.flagged().stream()
                                .limit(1)
                                .map(finding -> ", " + finding.basis().label() + ": " + finding.summary())
                                .collect(joining()));
        return new Score(name, harmless, right);
    }

    private static Side release(Path folder, String version, Path... layers) throws IOException {
        FileUtils.deleteDirectory(folder.toFile());
        for (Path layer : layers) {
            if (Files.exists(layer)) {
                FileUtils.copyDirectory(layer.toFile(), folder.toFile());
            }
        }
        Path declaration =
                folder.resolve(Files.exists(folder.resolve("package.json")) ? "package.json" : "pyproject.toml");
        Files.writeString(declaration, Lab.read(declaration).replaceFirst("1\\.0\\.0", version));
        return Side.of(Lab.scanner().localReleases().local(folder));
    }
}
