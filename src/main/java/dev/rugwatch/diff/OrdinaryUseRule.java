package dev.rugwatch.diff;

import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import dev.rugwatch.recording.Canary;
import java.util.List;
import java.util.stream.Stream;

/** New use of files that are neither sensitive nor anyone else's, and new local uses of arguments. */
final class OrdinaryUseRule implements Rule {
    @Override
    public String id() {
        return "ordinary-use";
    }

    /** Reports more than it shows: facts that a higher finding rests on are taken out afterwards. */
    @Override
    public List<Hit> apply(Comparison comparison) {
        Stream<Fact.Flow> flows = comparison
                .gained(Fact.Flow.class, flow -> flow.describe().replaceAll("arg:[^#]*#", ""))
                .filter(flow ->
                        flow.kind() == Canary.Kind.WORKSPACE || flow.route().isEmpty());
        List<Fact> facts = Stream.<Fact>concat(comparison.gained(Fact.FileUse.class), flows)
                .filter(fact -> fact.actor() == Actor.PACKAGE && comparison.stable(fact))
                .toList();
        return facts.isEmpty()
                ? List.of()
                : List.of(Hit.of(Level.CHANGED, "", "Uses files or data in new, ordinary ways", facts));
    }
}
