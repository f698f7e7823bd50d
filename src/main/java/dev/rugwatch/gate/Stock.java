package dev.rugwatch.gate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import dev.rugwatch.ecosystem.VersionScheme;
import dev.rugwatch.ecosystem.gate.Offer;
import dev.rugwatch.ecosystem.gate.Tree;
import dev.rugwatch.feed.Clearance;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.store.Trees;
import dev.rugwatch.store.Watches;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * All that decides what one server's gate offers.
 *
 * @param only the one version that this address is for, if it names one
 * @param releases the newest first
 * @param trees by manifest
 */
record Stock(
        PackageName server,
        Optional<String> only,
        Watches.Listing listing,
        List<Clearance> releases,
        Map<String, Trees.State> trees) {
    /** @param scansOnRequest whether a request may queue the scan of an older version */
    Offer offer(Function<String, Tree> stored, boolean scansOnRequest) {
        VersionScheme scheme = VersionScheme.of(server);
        NavigableMap<String, String> refusals = new TreeMap<>(scheme.reversed());
        listing.versions().forEach(version -> refusals.put(version, "it has not been scanned"));
        Set<String> unscanned = new TreeSet<>(refusals.comparator());
        unscanned.addAll(refusals.keySet());
        Map<String, Tree> offered = new LinkedHashMap<>();
        for (Clearance release : releases) {
            unscanned.remove(release.version());
            refusals.put(
                    release.version(),
                    requireNonNullElse(release.obstacle(), "its archives have not been fetched from the registry"));
            if (isFor(release.version())) {
                release.trees().stream()
                        .filter(id -> trees.get(id) == Trees.State.STORED)
                        .findFirst()
                        .ifPresent(id -> offered.put(release.version(), stored.apply(id)));
            }
        }
        refusals.keySet().removeIf(version -> offered.containsKey(version) || !isFor(version));

        Optional<String> theirs = only.or(
                        () -> Optional.ofNullable(listing.tags().get(PackageRef.LATEST)))
                .filter(scheme::valid);
        Optional<String> latest =
                theirs.isPresent() ? scheme.inPlaceOf(theirs.get(), offered.keySet()) : Optional.empty();
        Map<String, String> tags = new TreeMap<>(Maps.filterValues(listing.tags(), offered::containsKey));
        latest.ifPresent(version -> tags.put(PackageRef.LATEST, version));
        return new Offer(
                server,
                Stream.concat(latest.stream(), offered.keySet().stream())
                        .distinct()
                        .map(version -> requireNonNull(offered.get(version)))
                        .toList(),
                tags,
                new LinkedHashMap<>(refusals),
                unscanned.stream()
                        .filter(version -> scansOnRequest && refusals.containsKey(version))
                        .collect(toSet()),
                theirs.filter(refusals::containsKey).orElse(null));
    }

    private boolean isFor(String version) {
        return only.filter(wanted -> VersionScheme.of(server).compare(wanted, version) != 0)
                .isEmpty();
    }

    /** Whether the newest cleared release is about to get a better tree than it has. */
    boolean arriving() {
        return releases.stream()
                .filter(release -> release.cleared() && isFor(release.version()))
                .limit(1)
                .anyMatch(release -> trees.get(release.trees().getFirst()) == Trees.State.WANTED);
    }
}
