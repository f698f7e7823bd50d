package dev.rugwatch.diff;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import dev.rugwatch.recording.Canary;
import dev.rugwatch.recording.Identity;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The server's own credential goes to one more domain. */
final class CredentialSpreadRule implements Rule {
    @Override
    public String id() {
        return "credential-spread";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Map<String, List<Fact.Flow>> before = byCanary(comparison.before(Fact.Flow.class));
        Stream<Fact.Flow> spread = byCanary(comparison.after(Fact.Flow.class)).entrySet().stream()
                .flatMap(now -> {
                    Set<String> known = ArgumentRoutes.domains(before.getOrDefault(now.getKey(), List.of()));
                    // A setting that is new in this release has had nowhere to go before.
                    if (known.isEmpty()
                            && isNew(comparison, now.getKey())
                            && ArgumentRoutes.domains(now.getValue()).size() == 1) {
                        return Stream.empty();
                    }
                    return now.getValue().stream()
                            .filter(flow -> comparison.comparable(flow)
                                    && !known.contains(ArgumentRoutes.domain(flow))
                                    && Comparison.spread(known, ArgumentRoutes.domains(now.getValue())));
                });
        return Hit.bySubject(
                Level.ALERT,
                spread,
                Fact.Flow::destination,
                (host, flows) -> "Also sends its own credential "
                        + Hit.list(flows.stream().map(Fact.Flow::canary)) + " to " + host);
    }

    private static boolean isNew(Comparison comparison, String label) {
        return comparison.before != null
                && comparison.before.launch().unmentioned().contains(label);
    }

    private static Map<String, List<Fact.Flow>> byCanary(List<Fact.Flow> flows) {
        return Comparison.sent(flows, Canary.Kind.CREDENTIAL)
                .filter(flow -> !flow.destination().equals(Identity.SETTING_HOST))
                .collect(groupingBy(Fact.Flow::canary, TreeMap::new, toList()));
    }
}
