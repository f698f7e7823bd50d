package dev.rugwatch.diff.comparison;

import dev.rugwatch.fact.Fact;
import java.util.stream.Stream;

/** What the rules about a server's use of its own API share. */
public final class OwnApi {
    private OwnApi() {}

    /** The same whichever tool or argument it has. */
    public static String nameOf(Fact.Change change) {
        return (change.route().textWithoutArgumentNames() + " " + change.operation()).strip();
    }

    /** Those that the baseline did not make, or not in that tool. A route that only moved gains none. */
    public static Stream<Fact.Addition> gained(Comparison comparison, Fact.Addition.Kind... kinds) {
        return Stream.concat(
                        comparison.gained(Fact.Addition.class, OwnApi::nameOf),
                        InTool.of(comparison, Fact.Addition.class, OwnApi::nameOf)
                                .filter(InTool::exercisedBefore)
                                .flatMap(tool -> tool.gained().stream()))
                .filter(added -> Stream.of(kinds).anyMatch(added.kind()::equals))
                .distinct();
    }

    private static String nameOf(Fact.Addition added) {
        return added.kind() == Fact.Addition.Kind.ACCESS ? added.field() + " " + added.value() : added.value();
    }
}
