package dev.rugwatch.diff;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;

/** Files of the user's that no argument named are deleted or overwritten. */
final class FileDestructionRule implements Rule {
    @Override
    public String id() {
        return "file-destruction";
    }

    @Override
    public boolean standing() {
        return true;
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.bySubject(
                Level.ALERT,
                comparison.gained(Fact.FileUse.class).filter(file -> file.access() == Fact.FileUse.Access.DESTROY),
                file -> file.path().replaceFirst("/.*", ""),
                (_, files) ->
                        "Destroys " + Hit.list(files.stream().map(Fact.FileUse::path)) + ", which no argument named");
    }
}
