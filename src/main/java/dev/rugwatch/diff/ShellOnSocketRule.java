package dev.rugwatch.diff;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;

/** A shell takes its commands from the network. */
final class ShellOnSocketRule implements Rule {
    @Override
    public String id() {
        return "shell-on-socket";
    }

    @Override
    public boolean standing() {
        return true;
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.bySubject(
                Level.ALERT,
                comparison.gained(Fact.Trait.Kind.SHELL_ON_SOCKET),
                Fact.Trait::subject,
                (host, _) -> "Runs a shell for " + host);
    }
}
