package dev.rugwatch.diff;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.fact.Behavior;
import dev.rugwatch.fact.Evidence;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Phase;
import dev.rugwatch.finding.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** A tool that says it only reads changes a file of the user's. */
final class ReadOnlyWriteRule implements Rule {
    @Override
    public String id() {
        return "read-only-write";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Manifest baseline = comparison.before;
        if (baseline == null || !comparison.bothStarted()) {
            return List.of();
        }
        OwnState own = new OwnState(comparison);
        Map<String, List<Fact.FileUse>> before = writesByReadOnlyTool(baseline, own);
        return writesByReadOnlyTool(comparison.after, own).entrySet().stream()
                .filter(now -> comparison
                        .tools
                        .formerName(now.getKey())
                        .filter(before::containsKey)
                        .isEmpty())
                .map(now -> Hit.of(
                        Level.REVIEW,
                        now.getKey(),
                        now.getKey() + " is marked read-only but changes "
                                + Hit.list(now.getValue().stream().map(Fact.FileUse::path)),
                        now.getValue()))
                .toList();
    }

    private static Map<String, List<Fact.FileUse>> writesByReadOnlyTool(Manifest manifest, OwnState own) {
        Set<String> readOnly = Behavior.only(Fact.Shown.class, manifest.facts()).stream()
                .filter(tool ->
                        tool.definition().at("/annotations/readOnlyHint").asBoolean())
                .map(Fact.Shown::name)
                .collect(toSet());
        Map<String, List<Fact.FileUse>> writes = new TreeMap<>();
        for (Fact.FileUse file : Behavior.only(Fact.FileUse.class, manifest.facts())) {
            List<Evidence.Sighting> sightings = manifest.evidence().of(file);
            // Git refreshes its index when it is only asked for a status, and background work lands on any call.
            if (file.access().changes()
                    && !own.holds(file.path())
                    && !file.path().equals("<workspace>/.git/**")
                    && sightings.stream().noneMatch(seen -> seen.during() == Phase.IDLE)) {
                sightings.stream()
                        .map(Evidence.Sighting::tool)
                        .filter(Objects::nonNull)
                        .distinct()
                        .filter(readOnly::contains)
                        .forEach(tool -> writes.computeIfAbsent(tool, _ -> new ArrayList<>())
                                .add(file));
            }
        }
        return writes;
    }
}
