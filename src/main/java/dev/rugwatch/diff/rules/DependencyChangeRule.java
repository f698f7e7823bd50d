package dev.rugwatch.diff.rules;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Dependency;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Level;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Dependencies that were added, removed or moved to another version. */
public final class DependencyChangeRule extends Rule {

    public DependencyChangeRule() {
        super("dependency-change", Level.CHANGED, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Manifest baseline = comparison.baseline();
        // A side with no program to launch may not have been installed at all.
        if (baseline == null
                || baseline.launch().bin() == null
                || comparison.candidate().launch().bin() == null) {
            return List.of();
        }
        MapDifference<String, String> difference =
                Maps.difference(versions(baseline), versions(comparison.candidate()));
        List<String> notes = new ArrayList<>();
        difference.entriesOnlyOnRight().forEach((name, version) -> notes.add("added " + name + " " + version));
        difference.entriesOnlyOnLeft().forEach((name, version) -> notes.add("removed " + name + " " + version));
        difference
                .entriesDiffering()
                .forEach((name, both) ->
                        notes.add("updated " + name + " " + both.leftValue() + " → " + both.rightValue()));
        notes.sort(Comparator.naturalOrder());
        return notes.isEmpty()
                ? List.of()
                : List.of(Hit.noted(
                                "",
                                notes.size() + (notes.size() == 1 ? " dependency differs" : " dependencies differ"),
                                notes)
                        .showingAll(
                                comparison,
                                List.of(
                                        difference.entriesOnlyOnLeft(),
                                        difference.entriesOnlyOnRight(),
                                        Maps.transformValues(
                                                difference.entriesDiffering(),
                                                versions -> requireNonNull(versions.rightValue())))));
    }

    private static Map<String, String> versions(Manifest manifest) {
        return manifest.dependencies().stream()
                .collect(groupingBy(
                        Dependency::name,
                        Collectors.collectingAndThen(
                                mapping(Dependency::version, toCollection(TreeSet::new)),
                                all -> String.join(", ", all))));
    }
}
