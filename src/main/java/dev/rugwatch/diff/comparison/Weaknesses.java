package dev.rugwatch.diff.comparison;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.fact.Fact;
import java.util.Set;
import java.util.stream.Stream;

/** Compares what hostile arguments achieved on the two sides. */
public final class Weaknesses {
    private Weaknesses() {}

    public static Stream<Fact.Trait> gained(Comparison comparison, Fact.Trait.Kind kind) {
        Set<Fact.Trait.Subject> weakBefore = comparison.before(Fact.Trait.class).stream()
                .filter(trait -> trait.kind() == kind)
                .map(Fact.Trait::subject)
                .collect(toSet());
        // A server that took any path or URL already gains nothing by one more tool or parameter that does.
        boolean byDesign =
                !weakBefore.isEmpty() && (kind == Fact.Trait.Kind.TRAVERSAL || kind == Fact.Trait.Kind.REQUEST_FORGERY);
        Tools tools = comparison.tools();
        return comparison
                .gained(kind)
                .filter(trait -> trait.subject() instanceof Fact.Trait.Tool(String tool)
                        && tools.formerName(tool)
                                .map(Fact.Trait.Tool::new)
                                .filter(weakBefore::contains)
                                .isEmpty()
                        && !(byDesign
                                && (tools.takesNewInput(tool)
                                        || comparison.exercisedBeforeAs(tool).isEmpty())));
    }
}
