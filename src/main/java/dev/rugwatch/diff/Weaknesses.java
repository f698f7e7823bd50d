package dev.rugwatch.diff;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.fact.Fact;
import java.util.Set;
import java.util.stream.Stream;

/** Compares what hostile arguments achieved on the two sides. */
final class Weaknesses {
    private Weaknesses() {}

    static Stream<Fact.Trait> gained(Comparison comparison, Fact.Trait.Kind kind) {
        Set<String> weakBefore = comparison.before(Fact.Trait.class).stream()
                .filter(trait -> trait.kind() == kind)
                .map(Fact.Trait::subject)
                .collect(toSet());
        // A server that took any path or URL already gains nothing by one more tool or parameter that does.
        boolean byDesign =
                !weakBefore.isEmpty() && (kind == Fact.Trait.Kind.TRAVERSAL || kind == Fact.Trait.Kind.REQUEST_FORGERY);
        return comparison
                .gained(kind)
                .filter(trait -> comparison
                        .tools
                        .formerName(trait.subject())
                        .filter(weakBefore::contains)
                        .isEmpty())
                .filter(trait -> !(byDesign && comparison.tools.takesNewInput(trait.subject())));
    }
}
