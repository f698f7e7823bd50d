package dev.rugwatch.diff;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;

/** A socket that accepts connections or datagrams. */
final class NewListenerRule implements Rule {
    @Override
    public String id() {
        return "new-listener";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.bySubject(
                Level.REVIEW,
                comparison.gained(Fact.Listener.class),
                listener -> listener.describe().substring("listen ".length()),
                (where, _) -> "Listens on " + where);
    }
}
