package dev.rugwatch.diff;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Sets;
import dev.rugwatch.fact.Dependency;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Dependencies that were added, removed or moved to another version. */
final class DependencyChangeRule implements Rule {
    @Override
    public String id() {
        return "dependency-change";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        // A side with no program to launch may not have been installed at all.
        if (comparison.before == null
                || comparison.before.launch().bin() == null
                || comparison.after.launch().bin() == null) {
            return List.of();
        }
        Map<String, String> before = versions(comparison.before);
        Map<String, String> after = versions(comparison.after);
        List<String> notes = Sets.union(before.keySet(), after.keySet()).stream()
                .filter(name -> !Objects.equals(before.get(name), after.get(name)))
                .map(name -> !before.containsKey(name)
                        ? "added " + name + " " + after.get(name)
                        : !after.containsKey(name)
                                ? "removed " + name + " " + before.get(name)
                                : "updated " + name + " " + before.get(name) + " → " + after.get(name))
                .sorted()
                .toList();
        return notes.isEmpty()
                ? List.of()
                : List.of(Hit.noted(
                        Level.CHANGED,
                        "",
                        notes.size() + (notes.size() == 1 ? " dependency differs" : " dependencies differ"),
                        notes));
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
