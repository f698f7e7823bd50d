package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.diff.comparison.Weaknesses;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.Map;

/** A tool lets an argument run a command, set a program's option or choose a host. */
public final class InjectionRule extends Rule {
    private static final Map<Fact.Trait.Kind, String> EFFECTS = Map.of(
            Fact.Trait.Kind.SHELL_INJECTION, "Runs shell syntax in the arguments of ",
            Fact.Trait.Kind.OPTION_INJECTION, "Passes the arguments on as a program's options in ",
            Fact.Trait.Kind.REQUEST_FORGERY, "Contacts a URL given in place of plain text to ");

    public InjectionRule() {
        super("injection", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.bySubject(
                EFFECTS.keySet().stream().flatMap(kind -> Weaknesses.gained(comparison, kind)),
                Fact::text,
                (_, traits) -> EFFECTS.get(traits.getFirst().kind())
                        + traits.getFirst().subject().text());
    }
}
