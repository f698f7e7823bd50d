package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.diff.comparison.Sent;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Sink;
import dev.rugwatch.fact.Source;
import dev.rugwatch.finding.Level;
import dev.rugwatch.knowledge.SecretNames;
import java.util.List;
import java.util.stream.Stream;

/** A secret is put where it was not before, without leaving the machine. */
public final class SecretCopiedRule extends Rule {

    public SecretCopiedRule() {
        super("secret-copied", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Stream<Fact.Flow> copies = comparison
                .gained(Fact.Flow.class, flow -> flow.source().text() + " " + receiver(flow))
                .filter(flow -> switch (flow.sink()) {
                    case Sink.File _, Sink.Program _ -> flow.kind() == Source.Kind.BAIT || isSecretSetting(flow);
                    case Sink.Model _ -> isSecretSetting(flow);
                    case Sink.Network _, Sink.Issuer _, Sink.Link _ -> false;
                });
        return Hit.grouped(
                copies,
                SecretCopiedRule::receiver,
                (receiver, flows) -> Hit.of(
                                receiver, "Passes " + Hit.list(Sent.sources(flows)) + " to " + receiver, flows)
                        .showing(Sent.sources(flows)));
    }

    /** Settings also hold folders and regions, which servers rightly repeat. */
    private static boolean isSecretSetting(Fact.Flow flow) {
        return flow.source() instanceof Source.Variable(String name) && SecretNames.matches(name);
    }

    private static String receiver(Fact.Flow flow) {
        return flow.sink() instanceof Sink.Model
                ? "the model"
                : "the " + flow.sink().label() + " " + flow.sink().text();
    }
}
