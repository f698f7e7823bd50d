package dev.rugwatch.feed;

import dev.rugwatch.finding.Basis;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Level;
import dev.rugwatch.finding.Scope;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.Takedown;
import java.util.List;

/** A takedown as a finding. It is no part of a scan, so it is added to whatever is known of a release. */
public final class TakedownFindings {
    private static final String RULE = "taken-down";

    private TakedownFindings() {}

    static String idOf(PackageName takenDown) {
        return Scope.idOf(RULE, takenDown.toString());
    }

    public static Finding of(PackageRef release, Takedown takedown) {
        String what = takedown.name().equals(release.name())
                ? "It"
                : "Its dependency " + takedown.name().name();
        return new Finding(
                idOf(takedown.name()),
                null,
                null,
                RULE,
                Level.ALERT,
                true,
                null,
                what + " was taken down: the registry has " + takedown.reason(),
                null,
                null,
                List.of("remove it, and replace the secrets that it could reach"),
                List.of(),
                null,
                null,
                "./rugwatch check " + release,
                Basis.READ,
                null,
                List.of());
    }
}
