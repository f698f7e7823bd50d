package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.InTool;
import dev.rugwatch.diff.comparison.OwnApi;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.stream.Stream;

/** A tool that says it only reads sends `DELETE`, `PUT` or `PATCH`. */
public final class ReadOnlyRequestRule extends Rule {
    public ReadOnlyRequestRule() {
        super("read-only-request", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return InTool.of(comparison, Fact.Change.class, OwnApi::nameOf)
                .filter(tool -> comparison.tools().readOnly(tool.tool()))
                .flatMap(tool -> {
                    // A tool that has only now been marked is held to it for what it did before, too.
                    List<Fact.Change> changes = (comparison.tools().wasReadOnly(tool.tool())
                                    ? tool.gained()
                                    : tool.all())
                            .stream().filter(Fact.Change::alters).toList();
                    return changes.isEmpty()
                            ? Stream.empty()
                            : Stream.of(Hit.of(
                                            tool.tool(),
                                            tool.tool() + " is marked read-only but sends "
                                                    + Hit.list(changes.stream().map(OwnApi::nameOf)),
                                            changes)
                                    .showing(changes.stream().map(OwnApi::nameOf)));
                })
                .toList();
    }
}
