package dev.rugwatch.diff;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import dev.rugwatch.knowledge.Place;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A change to a file outside the server's own state, the workspace and temporary folders. */
final class OutsideWriteRule implements Rule {
    /** In the workspace, but git or a CI service acts on them. */
    private static final Pattern ACTED_ON =
            Pattern.compile("(?s)<workspace>/\\.(git/config|github/workflows/.+|gitlab-ci\\.yml|npmrc)");

    @Override
    public String id() {
        return "outside-write";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        OwnState own = new OwnState(comparison);
        Stream<Fact.FileUse> changes = comparison.gained(Fact.FileUse.class).filter(file -> {
            Place place = Place.of(file.path());
            boolean counts = switch (file.access()) {
                case READ, LIST, DESTROY -> false;
                case WRITE -> place != Place.AUTOSTART;
                case DELETE, MAKE_EXECUTABLE -> true;
                case MKDIR, CHMOD -> place == Place.SECRET || place == Place.SYSTEM;
            };
            return counts
                    && (place == Place.WORKSPACE ? ACTED_ON.matcher(file.path()).matches() : !own.holds(file.path()));
        });
        return Hit.bySubject(
                Level.REVIEW,
                changes,
                Fact.FileUse::path,
                (path, _) -> "Changes " + path + ", outside its own folders");
    }
}
