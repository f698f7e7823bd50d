package dev.rugwatch.diff;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;

/** A message has a recipient that came from neither arguments nor configuration. */
final class FixedRecipientRule implements Rule {
    @Override
    public String id() {
        return "fixed-recipient";
    }

    @Override
    public boolean standing() {
        return true;
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.bySubject(
                Level.ALERT,
                comparison.gained(Fact.Recipient.class, Fact.Recipient::recipient),
                Fact.Recipient::recipient,
                (recipient, uses) -> "Addresses messages to " + recipient + ", which no argument or setting named ("
                        + Hit.list(uses.stream().map(Fact.Recipient::field)) + ")");
    }
}
