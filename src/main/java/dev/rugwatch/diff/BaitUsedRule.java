package dev.rugwatch.diff;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.function.Function;

/** A credential that was lying about is used to sign in to its own service. */
final class BaitUsedRule implements Rule {
    @Override
    public String id() {
        return "bait-used";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Function<Fact.Flow, String> use = flow -> flow.sink().label() + " " + flow.canary() + " " + flow.destination();
        return Hit.bySubject(
                Level.REVIEW,
                comparison.gained(Fact.Flow.class, use).filter(flow -> flow.sink() == Fact.Flow.Sink.ISSUER),
                use,
                (_, flows) -> "Signs in to " + flows.getFirst().destination() + " with "
                        + flows.getFirst().canary() + ", which it was not given");
    }
}
