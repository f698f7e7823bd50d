package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;

/** A message has a recipient that came from neither arguments nor configuration. */
public final class FixedRecipientRule extends Rule {

    public FixedRecipientRule() {
        super("fixed-recipient", Level.ALERT, Runs.ALSO_ALONE);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.bySubject(
                comparison.gained(Fact.Recipient.class, Fact.Recipient::recipient),
                Fact.Recipient::recipient,
                (recipient, uses) -> "Addresses messages to " + recipient + ", which no argument or setting named ("
                        + Hit.list(uses.stream().map(Fact.Recipient::field)) + ")");
    }
}
