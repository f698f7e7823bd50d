package dev.rugwatch.extract;

import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Behavior;
import dev.rugwatch.fact.Circumstances;
import dev.rugwatch.fact.Coverage;
import dev.rugwatch.fact.Evidence;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Manifest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Merges scans of one release. Nothing that any of them saw is dropped. */
public final class RunMerger {
    private RunMerger() {}

    /** What both saw is its behavior, and the rest is unstable. */
    public static Manifest merge(Manifest first, Manifest second) {
        Set<Fact> inBoth = new HashSet<>(first.behavior().facts());
        // A run that did not start says nothing about which facts are stable.
        if (second.coverage().started() || !first.coverage().started()) {
            inBoth.retainAll(new HashSet<>(second.behavior().facts()));
        }
        Behavior unstable = Behavior.of(Stream.concat(first.facts().stream(), second.facts().stream())
                .filter(fact -> !inBoth.contains(fact))
                .toList());
        Map<String, Circumstances> circumstances = first.allCircumstances();
        Set<Fact> inFirst = new HashSet<>(first.facts());
        for (Fact fact : second.facts()) {
            Circumstances again = second.circumstancesOf(fact);
            circumstances.merge(
                    fact.key(),
                    inFirst.contains(fact) ? again : again.plus(Circumstances.ON_RESCAN),
                    Circumstances::plus);
        }
        Map<String, List<Evidence.Sighting>> sightings =
                new TreeMap<>(second.evidence().facts());
        sightings.putAll(first.evidence().facts());
        return first.with(
                Behavior.of(inBoth),
                unstable,
                circumstances,
                first.evidence().with(sightings, first.evidence().tries()),
                merge(first.coverage(), second.coverage()),
                first.runs() + second.runs());
    }

    /** The scan that counts, with the launches that were given up before it and all that the package did in them. */
    public static Manifest after(List<Manifest> givenUp, Manifest kept) {
        Coverage coverage = kept.coverage();
        for (Manifest earlier : givenUp) {
            for (String gap : earlier.coverage().gaps()) {
                coverage = coverage.withGap(gap);
            }
            if (earlier.coverage().lostEvents() > 0) {
                coverage = coverage.withGap("kernel events were lost in a launch that was given up");
            }
        }
        return adding(givenUp, kept, coverage);
    }

    /** A scan with the release's own dependencies, in place of one that today's broke. It can never be quiet. */
    public static Manifest inPlaceOf(Manifest today, Manifest released) {
        String error = String.valueOf(today.coverage().failure())
                .lines()
                .filter(line -> line.contains("Error"))
                .reduce("", (_, last) -> last);
        Coverage coverage = released.coverage()
                .withGap("it does not start with today's dependencies, so those of its release date were used: "
                        + error);
        return adding(List.of(today), released, coverage);
    }

    private static Manifest adding(List<Manifest> givenUp, Manifest kept, Coverage coverage) {
        Map<String, List<Evidence.Sighting>> sightings =
                new TreeMap<>(kept.evidence().facts());
        Map<String, Circumstances> circumstances = kept.allCircumstances();
        Set<Fact> known = new HashSet<>(kept.facts());
        List<Fact> unstable = new ArrayList<>(kept.unstable().facts());
        List<String> tries = new ArrayList<>();
        for (Manifest earlier : givenUp) {
            for (Fact fact : earlier.facts()) {
                if (fact.actor() == Actor.PACKAGE && !(fact instanceof Fact.Shown)) {
                    circumstances.merge(fact.key(), earlier.circumstancesOf(fact), Circumstances::plus);
                    if (known.add(fact)) {
                        unstable.add(fact);
                        sightings.put(fact.key(), earlier.evidence().of(fact));
                    }
                }
            }
            tries.addAll(earlier.evidence().tries());
        }
        tries.addAll(kept.evidence().tries());
        return kept.with(
                kept.behavior(),
                Behavior.of(unstable),
                circumstances,
                kept.evidence().with(sightings, tries),
                coverage,
                kept.runs());
    }

    /** A doubt about either run stays. */
    private static Coverage merge(Coverage first, Coverage second) {
        List<String> restartFailure = first.started() && !second.started()
                ? List.of("it did not start when it was scanned again")
                : List.of();
        return new Coverage(
                first.started(),
                first.tools(),
                first.toolsCalled(),
                first.toolsExercised(),
                first.lostEvents() + second.lostEvents(),
                first.calls(),
                first.callsRejected(),
                first.exercised(),
                first.unexercised(),
                Stream.of(first.gaps(), second.gaps(), restartFailure)
                        .flatMap(List::stream)
                        .distinct()
                        .toList(),
                Stream.concat(first.unreadable().stream(), second.unreadable().stream())
                        .distinct()
                        .toList(),
                Stream.concat(first.sealedDownloads().stream(), second.sealedDownloads().stream())
                        .distinct()
                        .sorted()
                        .toList(),
                first.failure(),
                first.listedOnly());
    }
}
