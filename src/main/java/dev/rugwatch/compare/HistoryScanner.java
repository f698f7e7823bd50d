package dev.rugwatch.compare;

import com.google.common.collect.Lists;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.launch.LaunchOptions;
import dev.rugwatch.model.LaunchPlan;
import dev.rugwatch.registry.Release;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Scans a run of releases, each as it was released, and compares each with the nearest earlier one that started. */
public final class HistoryScanner {
    private final Scanner scanner;
    private final LaunchOptions options;
    private final int atOnce;

    public HistoryScanner(Scanner scanner, LaunchOptions options, int atOnce) {
        this.scanner = scanner;
        this.options = options;
        this.atOnce = atOnce;
    }

    /** @param releases oldest first */
    public List<Comparer.Result> compare(List<Release> releases) {
        Comparer comparer = new Comparer(scanner, options);
        List<Comparer.Result> results = new ArrayList<>();
        Side baseline = null;
        boolean baselineStarted = false;
        LaunchPlan plan = scanner.firstPlan(releases.getFirst());
        for (List<Release> batch : Lists.partition(releases, atOnce)) {
            LaunchPlan from = plan;
            List<Manifest> manifests =
                    InParallel.map(batch, atOnce, release -> scanner.scanFrom(release.asReleased(), options, from));
            for (int index = 0; index < batch.size(); index++) {
                Optional<Release> release = Optional.of(batch.get(index));
                Comparer.Result result =
                        comparer.compareScanned(baseline, Side.of(manifests.get(index), () -> release));
                results.add(result);
                boolean started = result.after().coverage().started();
                if (started || !baselineStarted) {
                    baseline = Side.of(result.after(), () -> release);
                    baselineStarted = started;
                    plan = result.after().launch().found();
                }
            }
        }
        return results;
    }
}
