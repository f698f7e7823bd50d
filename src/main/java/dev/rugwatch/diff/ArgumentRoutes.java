package dev.rugwatch.diff;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.knowledge.Domains;
import dev.rugwatch.recording.Canary;
import dev.rugwatch.recording.Identity;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Where one existing tool's arguments went before, and where they go now. */
record ArgumentRoutes(
        String tool,
        boolean exercisedBefore,
        List<Fact.Flow> before,
        List<Fact.Flow> after,
        Set<String> domainsTrusted) {
    static List<ArgumentRoutes> of(Comparison comparison) {
        Manifest baseline = comparison.before;
        if (baseline == null || !baseline.coverage().started()) {
            return List.of();
        }
        Map<String, List<Fact.Flow>> before = byTool(comparison.before(Fact.Flow.class));
        Set<String> trusted =
                domains(before.values().stream().flatMap(List::stream).toList());
        return byTool(comparison.after(Fact.Flow.class)).entrySet().stream()
                .flatMap(now -> comparison.tools.formerName(now.getKey()).stream()
                        .map(former -> new ArgumentRoutes(
                                now.getKey(),
                                baseline.coverage().exercised().contains(former),
                                before.getOrDefault(former, List.of()),
                                now.getValue(),
                                trusted)))
                .toList();
    }

    /** Going to a host that an argument or a setting named is what the user asked for. */
    private static Map<String, List<Fact.Flow>> byTool(List<Fact.Flow> flows) {
        return Comparison.sent(flows, Canary.Kind.ARGUMENT)
                .filter(flow -> !flow.destination().equals(Fact.Host.FROM_ARGUMENT)
                        && !flow.destination().equals(Identity.SETTING_HOST))
                .collect(groupingBy(flow -> Canary.toolOf(flow.canary()), TreeMap::new, toList()));
    }

    static Set<String> domains(List<Fact.Flow> flows) {
        return flows.stream().map(ArgumentRoutes::domain).collect(toSet());
    }

    static String domain(Fact.Flow flow) {
        return Domains.registrable(flow.destination());
    }

    /** Flows to a further domain, which no tool's arguments reached before. */
    List<Fact.Flow> toAdditionalDomains() {
        return exercisedBefore && Comparison.spread(domains(before), domains(after))
                ? after.stream()
                        .filter(flow -> !domainsTrusted.contains(domain(flow)))
                        .toList()
                : List.of();
    }
}
