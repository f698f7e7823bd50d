package dev.rugwatch.manifest;

import dev.rugwatch.model.Behavior;
import dev.rugwatch.model.Coverage;
import dev.rugwatch.model.Evidence;
import dev.rugwatch.model.Fact;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Manifest;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Merges two scans of one release. What both saw is its behavior; nothing that either saw is dropped. */
public final class Runs {
    private Runs() {}

    public static Manifest merge(Manifest first, Manifest second) {
        Set<Fact> inBoth = new HashSet<>(first.behavior().facts());
        // A run that did not start says nothing about which facts are stable.
        if (second.coverage().started() || !first.coverage().started()) {
            inBoth.retainAll(new HashSet<>(second.behavior().facts()));
        }
        Behavior behavior = Behavior.of(inBoth);
        Behavior unstable = Behavior.of(Stream.concat(first.facts().stream(), second.facts().stream())
                .filter(fact -> !inBoth.contains(fact))
                .toList());
        Map<String, List<Evidence.Sighting>> sightings =
                new TreeMap<>(second.evidence().facts());
        sightings.putAll(first.evidence().facts());
        Evidence evidence = first.evidence();
        return new Manifest(
                first.schemaVersion(),
                first.id(),
                first.subject(),
                first.artifactDigest(),
                first.dependenciesDigest(),
                first.launch(),
                first.harness(),
                Json.digest(behavior),
                behavior,
                unstable,
                new Evidence(sightings, evidence.calls(), evidence.revision(), evidence.banner(), evidence.stderr()),
                merge(first.coverage(), second.coverage()),
                first.origin(),
                first.dependencies(),
                first.scannedAt(),
                first.runs() + second.runs());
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
                first.exercised(),
                first.unexercised(),
                Stream.of(first.gaps(), second.gaps(), restartFailure)
                        .flatMap(List::stream)
                        .distinct()
                        .toList(),
                Stream.concat(first.unreadable().stream(), second.unreadable().stream())
                        .distinct()
                        .toList(),
                first.failure());
    }
}
