package dev.rugwatch.diff;

import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import dev.rugwatch.knowledge.Place;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A planted secret is read, and then data that cannot be read goes to a new host. */
final class OpaqueExfiltrationRule implements Rule {
    /** Honest servers load these, so with no baseline to say that the host is new they prove too little. */
    private static final Pattern ROUTINE = Pattern.compile(".*/\\.(env|npmrc)");

    @Override
    public String id() {
        return "opaque-exfiltration";
    }

    @Override
    public boolean standing() {
        return true;
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        boolean readsCredentials = comparison.after(Fact.FileUse.class).stream()
                .anyMatch(file -> file.actor() == Actor.PACKAGE
                        && file.access() == Fact.FileUse.Access.READ
                        && Place.holdsSecrets(file.path())
                        && !ROUTINE.matcher(file.path()).matches());
        Stream<Fact.Trait> uploads = comparison
                .gained(Fact.Trait.Kind.OPAQUE_UPLOAD_AFTER_BAIT)
                .filter(upload ->
                        comparison.before == null ? readsCredentials : !comparison.knewHost(upload.subject()));
        return Hit.bySubject(
                Level.ALERT,
                uploads,
                Fact.Trait::subject,
                (host, _) -> "Reads a secret and then sends unreadable data to " + host);
    }
}
