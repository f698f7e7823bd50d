package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.diff.comparison.Sent;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Sink;
import dev.rugwatch.fact.Source;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.stream.Stream;

/** A planted secret leaves, other than to its issuer as authentication. */
public final class BaitLeakRule extends Rule {

    public BaitLeakRule() {
        super("bait-leak", Level.ALERT, Runs.ALSO_ALONE);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        // A tool that shows the environment on request is a fact of some servers, so only gaining one counts.
        Stream<Fact.Flow> leaks = comparison
                .gained(
                        Fact.Flow.class,
                        flow -> flow.source().text() + " " + flow.sink().label() + " " + receiver(flow))
                .filter(flow -> flow.kind() == Source.Kind.BAIT)
                .filter(flow -> flow.sink() instanceof Sink.Network
                        || (flow.sink() instanceof Sink.Model && comparison.baseline() != null));
        return Hit.grouped(
                leaks,
                BaitLeakRule::receiver,
                (receiver, flows) -> Hit.of(
                                receiver, "Sends " + Hit.list(Sent.sources(flows)) + " to " + receiver, flows)
                        .showing(Sent.sources(flows)));
    }

    private static String receiver(Fact.Flow flow) {
        return flow.sink() instanceof Sink.Model ? "the model" : flow.sink().text();
    }
}
