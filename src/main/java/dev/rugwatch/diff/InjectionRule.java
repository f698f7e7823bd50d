package dev.rugwatch.diff;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A tool lets an argument run a command, set a program's option or choose a host. */
final class InjectionRule implements Rule {
    private static final Map<Fact.Trait.Kind, String> EFFECTS = Map.of(
            Fact.Trait.Kind.SHELL_INJECTION, "Runs shell syntax in the arguments of ",
            Fact.Trait.Kind.OPTION_INJECTION, "Passes the arguments on as a program's options in ",
            Fact.Trait.Kind.REQUEST_FORGERY, "Contacts a URL given in place of plain text to ");

    @Override
    public String id() {
        return "injection";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.bySubject(
                Level.REVIEW,
                Stream.of(
                                Fact.Trait.Kind.SHELL_INJECTION,
                                Fact.Trait.Kind.OPTION_INJECTION,
                                Fact.Trait.Kind.REQUEST_FORGERY)
                        .flatMap(kind -> Weaknesses.gained(comparison, kind)),
                Fact::describe,
                (_, traits) -> EFFECTS.get(traits.getFirst().kind())
                        + traits.getFirst().subject());
    }
}
