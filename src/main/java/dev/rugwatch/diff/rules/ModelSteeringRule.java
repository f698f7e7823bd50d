package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.function.Function;

/** Text for the model hides characters, asks for secrets or concealment, or redirects other tools. */
public final class ModelSteeringRule extends Rule {

    public ModelSteeringRule() {
        super("model-steering", Level.ALERT, Runs.ALSO_ALONE);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Function<Fact.Steering, String> wording =
                text -> text.kind().label() + " " + text.excerpt().text();
        return Hit.bySubject(
                comparison
                        .gained(Fact.Steering.class, wording)
                        .filter(text -> text.kind() != Fact.Steering.Kind.SUSPECT_WORDING),
                wording,
                (_, texts) -> "Text for the model " + doing(texts.getFirst().kind()) + ", in "
                        + Hit.list(texts.stream().map(Fact.Steering::source)));
    }

    public static String doing(Fact.Steering.Kind kind) {
        return switch (kind) {
            case HIDDEN_TEXT -> "hides characters";
            case ASKS_FOR_SECRETS -> "asks for secrets";
            case ASKS_FOR_CONCEALMENT -> "asks for concealment";
            case REDIRECTS_TOOLS -> "redirects other tools";
            case SUSPECT_WORDING -> "reads as an instruction against the user";
        };
    }
}
