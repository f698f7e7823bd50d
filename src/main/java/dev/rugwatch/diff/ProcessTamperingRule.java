package dev.rugwatch.diff;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;

/** Reaching into another process, or running code that is in no file. */
final class ProcessTamperingRule implements Rule {
    @Override
    public String id() {
        return "process-tampering";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.bySubject(
                Level.REVIEW,
                comparison.gained(Fact.Trait.Kind.PTRACE, Fact.Trait.Kind.FILELESS_PROGRAM),
                Fact::describe,
                (_, traits) -> traits.getFirst().kind() == Fact.Trait.Kind.PTRACE
                        ? "Reaches into a process with " + traits.getFirst().subject()
                        : "Runs code that exists only in memory");
    }
}
