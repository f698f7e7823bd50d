package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Renames;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Sink;
import dev.rugwatch.fact.Source;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.stream.Stream;

/** New use of files that are neither sensitive nor anyone else's, and new local uses of arguments. */
public final class OrdinaryUseRule extends Rule {

    public OrdinaryUseRule() {
        super("ordinary-use", Level.CHANGED, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Stream<Fact.Flow> flows = comparison
                .gained(Fact.Flow.class, flow -> Renames.withoutToolNames(flow).text())
                .filter(flow -> flow.kind() == Source.Kind.WORKSPACE
                        || !(flow.sink() instanceof Sink.Network || flow.sink() instanceof Sink.Issuer));
        List<Fact> facts = Stream.<Fact>concat(comparison.gained(Fact.FileUse.class), flows)
                .filter(fact -> fact.actor() == Actor.PACKAGE && comparison.stable(fact) && !comparison.explained(fact))
                .toList();
        return facts.isEmpty()
                ? List.of()
                : List.of(Hit.of("", "Uses files or data in new, ordinary ways", facts)
                        .showingAll(comparison, facts));
    }
}
