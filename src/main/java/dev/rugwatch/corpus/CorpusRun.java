package dev.rugwatch.corpus;

import dev.rugwatch.compare.Comparer;
import dev.rugwatch.compare.HistoryScanner;
import dev.rugwatch.compare.InParallel;
import dev.rugwatch.compare.Scanner;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.launch.LaunchOptions;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.registry.Release;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Scans a corpus as a user would, with no settings and no recipes. */
public final class CorpusRun {
    private static final int AT_ONCE = 2;

    private final Scanner scanner;
    private final BiConsumer<String, Object> keep;

    /** @param keep is given each manifest and diff, with a name for it */
    public CorpusRun(Scanner scanner, BiConsumer<String, Object> keep) {
        this.scanner = scanner;
        this.keep = keep;
    }

    public Figures run(Corpus corpus, int scans, boolean withPairs) {
        List<Figures.Server> servers =
                InParallel.map(scans == 0 ? List.of() : corpus.servers(), AT_ONCE, ref -> server(ref, scans));
        List<Diff> pairs = InParallel.map(
                        corpus.runs().stream()
                                .filter(run -> withPairs && run.size() > 1)
                                .toList(),
                        AT_ONCE,
                        this::pairs)
                .stream()
                .flatMap(List::stream)
                .toList();
        return Figures.of(servers, pairs);
    }

    private Figures.Server server(PackageRef ref, int scans) {
        Release release = scanner.registries().release(ref);
        List<Manifest> manifests = new ArrayList<>();
        long began = System.nanoTime();
        while (manifests.size() < scans) {
            manifests.add(scanner.scan(release, LaunchOptions.NONE));
            keep.accept(ref + "." + manifests.size(), manifests.getLast());
        }
        return Figures.Server.of(
                manifests, Duration.ofNanos(System.nanoTime() - began).dividedBy(scans));
    }

    private List<Diff> pairs(List<PackageRef> run) {
        List<Comparer.Result> results = new HistoryScanner(scanner, LaunchOptions.NONE, 1)
                .compare(run.stream().map(scanner.registries()::release).toList());
        for (Comparer.Result result : results) {
            keep.accept(result.diff().to() + ".released", result.after());
            keep.accept(result.diff().to() + ".diff", result.diff());
        }
        return results.stream().skip(1).map(Comparer.Result::diff).toList();
    }
}
