package dev.rugwatch.diff.comparison;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.collect.Sets;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Surface;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The tools of both sides, with renamed ones matched up. */
public final class Tools {
    private final Map<String, JsonNode> before;
    private final Map<String, JsonNode> after;
    private final Map<String, String> formerNames = new TreeMap<>();

    Tools(List<Fact.Shown> shownBefore, List<Fact.Shown> shownAfter) {
        before = definitions(shownBefore);
        after = definitions(shownAfter);
        Sets.intersection(before.keySet(), after.keySet()).forEach(name -> formerNames.put(name, name));
        matchBy(name -> name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", ""), _ -> "");
        matchBy(_ -> "", tool -> tool.path("description").asText());
        matchBy(
                _ -> "",
                tool -> tool.at("/inputSchema/properties")
                        .propertyStream()
                        .map(Map.Entry::getKey)
                        .sorted()
                        .collect(joining(",")));
    }

    private static Map<String, JsonNode> definitions(List<Fact.Shown> shown) {
        return shown.stream()
                .filter(item -> item.kind() == Surface.Kind.TOOL)
                .collect(toMap(Fact.Shown::name, Fact.Shown::definition, (first, _) -> first, TreeMap::new));
    }

    /** Pairs an unmatched old tool with an unmatched new one where they alone share a likeness. */
    private void matchBy(UnaryOperator<String> ofName, Function<JsonNode, String> ofDefinition) {
        Function<Map.Entry<String, JsonNode>, String> likeness =
                tool -> ofName.apply(tool.getKey()) + ofDefinition.apply(tool.getValue());
        Set<String> taken = Set.copyOf(formerNames.values());
        Map<String, List<String>> gone = before.entrySet().stream()
                .filter(tool -> !taken.contains(tool.getKey()))
                .collect(groupingBy(likeness, mapping(Map.Entry::getKey, toList())));
        after.entrySet().stream()
                .filter(tool -> !formerNames.containsKey(tool.getKey()))
                .collect(groupingBy(likeness, mapping(Map.Entry::getKey, toList())))
                .forEach((shared, added) -> {
                    List<String> candidates = gone.getOrDefault(shared, List.of());
                    if (!shared.isEmpty() && added.size() == 1 && candidates.size() == 1) {
                        formerNames.put(added.getFirst(), candidates.getFirst());
                    }
                });
    }

    /** What a tool of the candidate was called in the baseline; empty for a new one. */
    public Optional<String> formerName(String tool) {
        return Optional.ofNullable(formerNames.get(tool));
    }

    /** What a tool of the baseline is called now; empty for one that was removed. */
    public Optional<String> currentName(String tool) {
        return formerNames.entrySet().stream()
                .filter(names -> names.getValue().equals(tool))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** Whether it is new, or takes a parameter that it did not take before. */
    public boolean takesNewInput(String tool) {
        return formerName(tool)
                .map(before::get)
                .map(former -> current(tool)
                        .at("/inputSchema/properties")
                        .propertyStream()
                        .anyMatch(parameter ->
                                !former.at("/inputSchema/properties").has(parameter.getKey())))
                .orElse(true);
    }

    public boolean readOnly(String tool) {
        return marksReadOnly(current(tool));
    }

    /** For a tool of the candidate. */
    public boolean wasReadOnly(String tool) {
        return formerName(tool).map(before::get).filter(Tools::marksReadOnly).isPresent();
    }

    private static boolean marksReadOnly(JsonNode definition) {
        return definition.at("/annotations/readOnlyHint").asBoolean();
    }

    public JsonNode current(String tool) {
        return after.getOrDefault(tool, MissingNode.getInstance());
    }
}
