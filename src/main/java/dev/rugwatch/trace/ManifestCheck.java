package dev.rugwatch.trace;

import static java.util.stream.Collectors.toSet;

import com.google.common.cache.CacheBuilder;
import dev.rugwatch.diff.Differ;
import dev.rugwatch.extract.Extractor;
import dev.rugwatch.fact.Behavior;
import dev.rugwatch.fact.Circumstances;
import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Evidence;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Acknowledgement;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Level;
import dev.rugwatch.model.Budget;
import dev.rugwatch.recording.Recording;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Normalises live events as a scan would, and asks the rules of a diff about those that a manifest does not hold. */
final class ManifestCheck {
    private static final int MOST_REMEMBERED = 20_000;

    private record Seen(List<Evidence.Sighting> sightings, Circumstances circumstances) {
        static final Seen NEVER = new Seen(List.of(), Circumstances.NONE);
    }

    private final Manifest baseline;
    private final Set<Fact> held;
    private final Set<String> standing;
    private final Map<Fact, Seen> gained = new LinkedHashMap<>();
    private final Map<List<Object>, Optional<Level>> judged = CacheBuilder.newBuilder()
            .maximumSize(MOST_REMEMBERED)
            .<List<Object>, Optional<Level>>build()
            .asMap();
    private final Budget room = new Budget(MOST_REMEMBERED, 1_000);
    private boolean cutOff;

    ManifestCheck(Manifest baseline) {
        this.baseline = baseline;
        held = Set.copyOf(baseline.facts());
        standing = Differ.compare(baseline, baseline).findings().stream()
                .map(Finding::id)
                .collect(toSet());
    }

    boolean knowsHost(String name) {
        return knowsHost(new Destination.Named(name))
                || (name.equals(Destination.Local.NAME) && knowsHost(new Destination.Local()));
    }

    boolean knowsHost(Destination host) {
        return Behavior.only(Fact.Host.class, held).stream()
                .anyMatch(known -> known.host().equals(host));
    }

    /** Empty if the manifest holds all that this recording shows. */
    Optional<Level> judge(Recording moment) {
        Manifest seen = Extractor.manifest(moment);
        return seen.facts().stream()
                .flatMap(fact -> judge(fact, new Seen(seen.evidence().of(fact), seen.circumstancesOf(fact))).stream())
                .max(Comparator.naturalOrder());
    }

    private Optional<Level> judge(Fact fact, Seen seen) {
        // A program that the manifest holds can still be given a command that a rule objects to.
        if (held.contains(fact) && !(fact instanceof Fact.Program)) {
            return Optional.empty();
        }
        List<Object> question = List.of(fact, seen.circumstances());
        Optional<Level> level = judged.computeIfAbsent(
                question,
                _ -> findings(Map.of(fact, seen)).stream().map(Finding::level).max(Comparator.naturalOrder()));
        level.ifPresent(found -> keep(fact, seen, found));
        return level;
    }

    private void keep(Fact fact, Seen seen, Level level) {
        Seen known = gained.getOrDefault(fact, Seen.NEVER);
        Circumstances all = known.circumstances().plus(seen.circumstances());
        boolean enoughSamples = known.sightings().containsAll(seen.sightings())
                || (known.sightings().size() >= 12 && level != Level.ALERT);
        if (enoughSamples && all.equals(known.circumstances())) {
            return;
        }
        if (room.admits(1, () -> level)) {
            gained.put(
                    fact,
                    new Seen(
                            Stream.concat(known.sightings().stream(), seen.sightings().stream())
                                    .toList(),
                            all));
        } else {
            cutOff = true;
        }
    }

    /** The manifest against itself with these facts added, so that what was not used today is not missed. */
    private List<Finding> findings(Map<Fact, Seen> facts) {
        Map<String, List<Evidence.Sighting>> sightings =
                new HashMap<>(baseline.evidence().facts());
        Map<String, Circumstances> circumstances = baseline.allCircumstances();
        facts.forEach((fact, seen) -> {
            sightings.put(fact.key(), seen.sightings());
            circumstances.put(fact.key(), seen.circumstances());
        });
        Manifest grown = baseline.with(
                Behavior.of(Stream.concat(baseline.behavior().facts().stream(), facts.keySet().stream())
                        .toList()),
                baseline.unstable(),
                circumstances,
                new Evidence(sightings, List.of(), null, List.of(), "", ""),
                baseline.coverage(),
                baseline.runs());
        return Differ.compare(baseline, grown).findings().stream()
                .filter(finding -> !(finding.standing() && standing.contains(finding.id())))
                .toList();
    }

    List<String> doubts() {
        return cutOff ? List.of("findings were cut off after " + MOST_REMEMBERED + " facts") : List.of();
    }

    Summary.Against verdict(List<String> doubts, List<Acknowledgement> acknowledgements, Instant now) {
        Diff.Seen seen = new Diff.Seen(true, 0, 0, 0, 0, doubts, null, baseline.coverage());
        Diff diff = Diff.of(baseline.subject(), baseline.subject(), findings(gained), seen, baseline.launch())
                .acknowledging(acknowledgements, now);
        return new Summary.Against(baseline.subject(), diff.verdict(), diff.findings());
    }
}
