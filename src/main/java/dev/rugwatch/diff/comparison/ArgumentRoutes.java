package dev.rugwatch.diff.comparison;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Source;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Where one tool's arguments went before, and where they go now. */
public record ArgumentRoutes(List<Sent> before, List<Sent> after, Set<String> domainsTrusted) {
    /** Only of the tools that the baseline exercised: where any other's would have gone is unknown. */
    public static List<ArgumentRoutes> of(Comparison comparison) {
        Map<String, List<Sent>> before = byTool(comparison.before(Fact.Flow.class));
        Set<String> trusted =
                Sent.domains(before.values().stream().flatMap(List::stream).toList());
        return byTool(comparison.after(Fact.Flow.class)).entrySet().stream()
                .flatMap(now -> comparison.exercisedBeforeAs(now.getKey()).stream()
                        .map(former ->
                                new ArgumentRoutes(before.getOrDefault(former, List.of()), now.getValue(), trusted)))
                .toList();
    }

    private static Map<String, List<Sent>> byTool(List<Fact.Flow> flows) {
        return Sent.of(flows, Source.Kind.ARGUMENT)
                .filter(Sent::chosenByPackage)
                .collect(groupingBy(Sent::tool, TreeMap::new, toList()));
    }

    /** To a further domain, which no tool's arguments reached before. */
    public List<Sent> toAdditionalDomains() {
        return Comparison.spread(Sent.domains(before), Sent.domains(after))
                ? after.stream()
                        .filter(sent -> !domainsTrusted.contains(sent.host().domain()))
                        .toList()
                : List.of();
    }
}
