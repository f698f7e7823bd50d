package dev.rugwatch.diff.rules;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.diff.comparison.Sent;
import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Source;
import dev.rugwatch.finding.Level;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The server's own credential goes to one more domain. */
public final class CredentialSpreadRule extends Rule {

    public CredentialSpreadRule() {
        super("credential-spread", Level.ALERT, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Map<Source, List<Sent>> before = bySetting(comparison.before(Fact.Flow.class));
        Stream<Sent> spread = bySetting(comparison.after(Fact.Flow.class)).entrySet().stream()
                .flatMap(now -> {
                    Set<String> known = Sent.domains(before.getOrDefault(now.getKey(), List.of()));
                    Set<String> reached = Sent.domains(now.getValue());
                    // A setting that is new in this release has had nowhere to go before.
                    if (known.isEmpty() && isNew(comparison, now.getKey()) && reached.size() == 1) {
                        return Stream.empty();
                    }
                    return now.getValue().stream()
                            .filter(sent -> comparison.comparable(sent.flow())
                                    && !known.contains(sent.host().domain())
                                    && Comparison.spread(known, reached));
                });
        return Hit.grouped(spread, sent -> sent.host().text(), (host, all) -> {
            List<Fact.Flow> flows = Sent.flows(all);
            boolean unknown = comparison.unknownBefore(flows);
            return Hit.of(
                            host,
                            (unknown ? "Sends" : "Also sends") + " its own credential " + Hit.list(Sent.sources(flows))
                                    + " to " + host,
                            flows)
                    .showing(Sent.sources(flows))
                    .unknownBeforeIf(unknown);
        });
    }

    private static boolean isNew(Comparison comparison, Source setting) {
        Manifest baseline = comparison.baseline();
        return baseline != null && baseline.launch().unmentioned().contains(setting);
    }

    private static Map<Source, List<Sent>> bySetting(List<Fact.Flow> flows) {
        return Sent.of(flows, Source.Kind.CREDENTIAL)
                .filter(sent -> !(sent.host() instanceof Destination.Configured))
                .collect(groupingBy(sent -> sent.flow().source(), LinkedHashMap::new, toList()));
    }
}
