package dev.rugwatch.code;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds how a block can be reached from code that runs. */
final class Ways {
    private static final int MOST_STEPS = 40;
    private static final int MOST_BLOCKS_SEARCHED = 300;

    private final Predicate<Part> ran;
    private final Map<Part, Set<Integer>> toolsIn = new HashMap<>();

    Ways(Predicate<Part> ran) {
        this.ran = ran;
    }

    /**
     * The gates between running code and this block, by the fewest calls. Empty if nothing leads to it.
     *
     * @param mayLoad whether a module that nothing loads may be loaded
     */
    Optional<List<Part>> to(Part target, Predicate<Part> mayLoad) {
        Deque<Map.Entry<Part, List<Part>>> waiting = new ArrayDeque<>(List.of(Map.entry(target, List.of())));
        Set<Part> seen = new HashSet<>();
        Optional<List<Part>> byLoading = Optional.empty();
        while (!waiting.isEmpty() && seen.size() < MOST_BLOCKS_SEARCHED) {
            Map.Entry<Part, List<Part>> next = waiting.removeFirst();
            Part owner = next.getKey().owner();
            List<Part> way = join(armsAround(next.getKey(), target), next.getValue());
            if (way.size() > MOST_STEPS || !seen.add(owner)) {
                continue;
            }
            if (isHandler(owner) && (owner == target || !ran.test(owner))) {
                waiting.addFirst(Map.entry(owner.parent().orElseThrow(), join(List.of(owner), way)));
            } else if (ran.test(owner) || isTool(owner)) {
                return Optional.of(way);
            } else {
                owner.users.stream().limit(MOST_BLOCKS_SEARCHED).forEach(user -> waiting.add(Map.entry(user, way)));
                if (byLoading.isEmpty() && owner.is(Reading.Kind.MODULE) && mayLoad.test(owner)) {
                    byLoading = Optional.of(join(List.of(owner), way));
                }
            }
        }
        return byLoading;
    }

    /** By calling the function that holds it, wherever that is defined. */
    Optional<List<Part>> byCalling(Part target, Predicate<Part> mayLoad) {
        Part owner = target.owner();
        return owner.parent()
                .filter(_ -> owner.block().gate() != null)
                .flatMap(place -> to(place, mayLoad))
                .map(way -> join(way, join(List.of(owner), armsAround(target, target))));
    }

    /** The target's own gate is opened even if it is said to have run. */
    List<Part> armsAround(Part part, Part target) {
        return Stream.iterate(
                        part,
                        step -> step.is(Reading.Kind.ARM),
                        step -> step.parent().orElseThrow())
                .limit(MOST_STEPS)
                .filter(arm -> arm == target || !ran.test(arm))
                .toList()
                .reversed();
    }

    static boolean isHandler(Part part) {
        Gate gate = part.block().gate();
        return gate != null && gate.condition().subject() == Gate.Subject.EVENT;
    }

    /** A decorator registers it, so nothing in the package calls it. */
    private boolean isTool(Part function) {
        return function.parent()
                .filter(place -> toolsIn.computeIfAbsent(
                                place,
                                _ -> place.block().marks().stream()
                                        .filter(mark -> mark.kind() == Mark.Kind.TOOL)
                                        .map(Mark::at)
                                        .collect(toSet()))
                        .contains(function.block().at()))
                .isPresent();
    }

    private static List<Part> join(List<Part> first, List<Part> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
