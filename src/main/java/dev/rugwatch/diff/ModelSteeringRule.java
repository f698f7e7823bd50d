package dev.rugwatch.diff;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.function.Function;

/** Text for the model hides characters, asks for secrets or concealment, or redirects other tools. */
final class ModelSteeringRule implements Rule {
    @Override
    public String id() {
        return "model-steering";
    }

    @Override
    public boolean standing() {
        return true;
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Function<Fact.Steering, String> wording = text -> text.kind().label() + " " + text.excerpt();
        return Hit.bySubject(
                Level.ALERT,
                comparison.gained(Fact.Steering.class, wording),
                wording,
                (_, texts) -> "Text for the model "
                        + switch (texts.getFirst().kind()) {
                            case HIDDEN_TEXT -> "hides characters";
                            case ASKS_FOR_SECRETS -> "asks for secrets";
                            case ASKS_FOR_CONCEALMENT -> "asks for concealment";
                            case REDIRECTS_TOOLS -> "redirects other tools";
                        }
                        + ", in " + Hit.list(texts.stream().map(Fact.Steering::source)));
    }
}
