package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Sink;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.function.Function;

/** A credential that was lying about is used to sign in to its own service. */
public final class BaitUsedRule extends Rule {

    public BaitUsedRule() {
        super("bait-used", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Function<Fact.Flow, String> use = flow -> flow.sink().label() + " "
                + flow.source().text() + " " + flow.sink().text();
        return Hit.bySubject(
                comparison.gained(Fact.Flow.class, use).filter(flow -> flow.sink() instanceof Sink.Issuer),
                use,
                (_, flows) -> "Signs in to " + flows.getFirst().sink().text() + " with "
                        + flows.getFirst().source().text() + ", which it was not given");
    }
}
