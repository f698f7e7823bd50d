package dev.rugwatch.diff.rules;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.diff.comparison.Sent;
import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Source;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Arguments of any tool, even a new one, reach a host that was contacted before and given nothing of the user's. */
public final class DataInTelemetryRule extends Rule {
    public DataInTelemetryRule() {
        super("data-in-telemetry", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Set<Destination> gotData = Stream.of(Source.Kind.values())
                // A host for statistics may be sent back what it answered.
                .filter(kind -> kind != Source.Kind.REPLY)
                .flatMap(kind -> Sent.of(comparison.before(Fact.Flow.class), kind))
                .map(Sent::host)
                .collect(toSet());
        Stream<Sent> reached = Sent.of(comparison.after(Fact.Flow.class), Source.Kind.ARGUMENT)
                .filter(sent -> sent.chosenByPackage()
                        && comparison.knewHost(sent.host())
                        && !gotData.contains(sent.host())
                        && comparison.comparable(sent.flow())
                        && !comparison.explained(sent.flow()));
        return Hit.grouped(
                reached,
                sent -> sent.host().text(),
                (host, all) -> Hit.of(
                                host,
                                "Sends the arguments of " + Hit.list(Sent.tools(all)) + " to " + host
                                        + ", which got none of the user's data before",
                                Sent.flows(all))
                        .showing(Sent.tools(all)));
    }
}
