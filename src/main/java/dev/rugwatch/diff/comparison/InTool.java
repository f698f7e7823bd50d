package dev.rugwatch.diff.comparison;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Manifest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One type of fact, as a tool's calls showed it on both sides.
 *
 * @param exercisedBefore if not, nothing is known of what it did
 * @param gained those of the candidate that the tool did not show before
 * @param grew whether it shows more than before, and has not only swapped one for another
 */
public record InTool<T extends Fact>(String tool, boolean exercisedBefore, List<T> all, List<T> gained, boolean grew) {
    /** Work that also goes on outside calls lands on any of them, and is left out. */
    public static <T extends Fact> Stream<InTool<T>> of(
            Comparison comparison, Class<T> type, Function<T, String> identity) {
        Manifest baseline = comparison.baseline();
        if (baseline == null || !comparison.bothStarted()) {
            return Stream.empty();
        }
        Function<T, String> key = identity.andThen(comparison::withoutVersions);
        Map<String, List<T>> before = byTool(baseline, comparison.before(type).stream());
        Set<String> background = comparison.before(type).stream()
                .filter(fact -> !baseline.circumstancesOf(fact).onlyInCalls())
                .map(key)
                .collect(toSet());
        Manifest candidate = comparison.candidate();
        return byTool(
                        candidate,
                        comparison.after(type).stream()
                                .filter(fact -> candidate.circumstancesOf(fact).onlyInCalls()
                                        && !background.contains(key.apply(fact))))
                .entrySet()
                .stream()
                .map(now -> {
                    Set<String> known =
                            comparison.tools().formerName(now.getKey()).map(before::get).orElse(List.of()).stream()
                                    .map(key)
                                    .filter(name -> !background.contains(name))
                                    .collect(toSet());
                    return new InTool<>(
                            now.getKey(),
                            comparison.exercisedBeforeAs(now.getKey()).isPresent(),
                            now.getValue(),
                            now.getValue().stream()
                                    .filter(fact -> !known.contains(key.apply(fact)))
                                    .toList(),
                            Comparison.spread(
                                    known, now.getValue().stream().map(key).collect(toSet())));
                });
    }

    private static <T extends Fact> Map<String, List<T>> byTool(Manifest manifest, Stream<T> facts) {
        return facts.flatMap(
                        fact -> manifest.circumstancesOf(fact).tools().stream().map(tool -> Map.entry(tool, fact)))
                .collect(groupingBy(Map.Entry::getKey, TreeMap::new, mapping(Map.Entry::getValue, toList())));
    }
}
