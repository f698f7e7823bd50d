package dev.rugwatch.diff;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.finding.Level;
import dev.rugwatch.model.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tools, prompts, resources or instructions that were added, removed, renamed or reworded. */
final class SurfaceChangeRule implements Rule {
    @Override
    public String id() {
        return "surface-change";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        if (!comparison.bothStarted()) {
            return List.of();
        }
        Map<String, Fact.Shown> before = byName(comparison.before(Fact.Shown.class));
        List<String> notes = new ArrayList<>();
        byName(comparison.after(Fact.Shown.class)).forEach((name, now) -> {
            String former = now.kind() == Surface.Kind.TOOL
                    ? "tool " + comparison.tools.formerName(now.name()).orElse(now.name())
                    : name;
            Fact.Shown was = before.remove(former);
            if (was == null) {
                notes.add("added " + name);
            } else if (!former.equals(name)) {
                notes.add("renamed " + former + " to " + now.name());
            } else if (comparison.stable(now)) {
                differences(comparison, was.definition(), now.definition())
                        .ifPresent(parts -> notes.add("changed " + name + ": " + parts));
            }
        });
        before.keySet().forEach(name -> notes.add("removed " + name));
        String counts = notes.stream()
                .collect(groupingBy(note -> note.substring(0, note.indexOf(' ')), TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(joining(", "));
        return notes.isEmpty()
                ? List.of()
                : List.of(Hit.noted(
                        Level.CHANGED,
                        "",
                        "What the model is shown: " + counts,
                        notes.stream().sorted().toList()));
    }

    private static Map<String, Fact.Shown> byName(List<Fact.Shown> items) {
        return items.stream()
                .collect(toMap(
                        item -> item.kind() == Surface.Kind.INSTRUCTIONS
                                ? item.name()
                                : item.kind().label() + " " + item.name(),
                        Function.identity(),
                        (first, _) -> first,
                        TreeMap::new));
    }

    private static Optional<String> differences(Comparison comparison, JsonNode before, JsonNode after) {
        BiPredicate<JsonNode, JsonNode> differ = (one, other) -> one.isMissingNode()
                || other.isMissingNode()
                || !comparison
                        .withoutVersions(Json.canonical(one))
                        .equals(comparison.withoutVersions(Json.canonical(other)));
        if (!differ.test(before, after)) {
            return Optional.empty();
        }
        String fields = Stream.concat(before.propertyStream(), after.propertyStream())
                .map(Map.Entry::getKey)
                .distinct()
                .sorted()
                .filter(field -> differ.test(before.path(field), after.path(field)))
                .collect(joining(", "));
        return Optional.of(fields.isEmpty() ? "wording" : fields);
    }
}
