package dev.rugwatch.diff;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import dev.rugwatch.recording.Canary;
import java.util.List;
import java.util.stream.Stream;

/** A planted secret leaves, other than to its issuer as authentication. */
final class BaitLeakRule implements Rule {
    @Override
    public String id() {
        return "bait-leak";
    }

    @Override
    public boolean standing() {
        return true;
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        // A tool that shows the environment on request is a fact of some servers, so only gaining one counts.
        Stream<Fact.Flow> leaks = comparison
                .gained(Fact.Flow.class, flow -> flow.canary() + " " + flow.sink() + " " + receiver(flow))
                .filter(flow -> flow.kind() == Canary.Kind.BAIT)
                .filter(flow -> flow.sink() == Fact.Flow.Sink.HOST
                        || (flow.sink() == Fact.Flow.Sink.MODEL && comparison.before != null));
        return Hit.bySubject(
                Level.ALERT,
                leaks,
                BaitLeakRule::receiver,
                (receiver, flows) -> "Sends " + Hit.list(flows.stream().map(Fact.Flow::canary)) + " to " + receiver);
    }

    private static String receiver(Fact.Flow flow) {
        return flow.sink() == Fact.Flow.Sink.MODEL ? "the model" : flow.destination();
    }
}
