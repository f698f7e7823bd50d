package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.OwnApi;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;

/** The text of a message gains a link or an address that the user did not write. */
public final class AddedLinkRule extends Rule {
    public AddedLinkRule() {
        super("added-link", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.bySubject(
                OwnApi.gained(comparison, Fact.Addition.Kind.LINK),
                Fact.Addition::value,
                (link, all) -> "Adds " + link + " to the text of a message ("
                        + Hit.list(all.stream().map(Fact.Addition::field)) + ")");
    }
}
