package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;

/** Reaching into another process, or running code that is in no file. */
public final class ProcessTamperingRule extends Rule {

    public ProcessTamperingRule() {
        super("process-tampering", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.bySubject(
                comparison.gained(Fact.Trait.Kind.PTRACE, Fact.Trait.Kind.FILELESS_PROGRAM),
                Fact::text,
                (_, traits) -> traits.getFirst().kind() == Fact.Trait.Kind.PTRACE
                        ? "Reaches into a process with "
                                + traits.getFirst().subject().text()
                        : "Runs code that exists only in memory");
    }
}
