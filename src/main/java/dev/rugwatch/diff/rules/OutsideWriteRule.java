package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.OwnState;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Location;
import dev.rugwatch.finding.Level;
import dev.rugwatch.knowledge.Place;
import java.util.List;
import java.util.stream.Stream;

/** A change to a file outside the server's own state, the workspace and temporary folders. */
public final class OutsideWriteRule extends Rule {

    public OutsideWriteRule() {
        super("outside-write", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        OwnState own = new OwnState(comparison);
        Stream<Fact.FileUse> changes = comparison.gained(Fact.FileUse.class).filter(file -> {
            Place place = file.path().place();
            boolean counts = switch (file.access()) {
                case READ, LIST, DESTROY -> false;
                case WRITE -> place != Place.AUTOSTART;
                case DELETE, MAKE_EXECUTABLE -> true;
                case MKDIR, CHMOD -> place == Place.SECRET || place == Place.SYSTEM;
            };
            return counts
                    && (place == Place.WORKSPACE
                            ? file.path() instanceof Location.At at && Place.actedOn(at.root(), at.path())
                            : !own.holds(file.path()));
        });
        return Hit.bySubject(
                changes, file -> file.path().text(), (path, _) -> "Changes " + path + ", outside its own folders");
    }
}
