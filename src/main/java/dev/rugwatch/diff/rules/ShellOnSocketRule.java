package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;

/** A shell takes its commands from the network. */
public final class ShellOnSocketRule extends Rule {

    public ShellOnSocketRule() {
        super("shell-on-socket", Level.ALERT, Runs.ALSO_ALONE);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.bySubject(
                comparison.gained(Fact.Trait.Kind.SHELL_ON_SOCKET),
                trait -> trait.subject().text(),
                (host, _) -> "Runs a shell for " + host);
    }
}
