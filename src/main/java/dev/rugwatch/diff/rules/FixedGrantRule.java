package dev.rugwatch.diff.rules;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.OwnApi;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Circumstances;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Fact.Addition.Kind;
import dev.rugwatch.fact.Route;
import dev.rugwatch.finding.Level;
import dev.rugwatch.knowledge.Grants;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A request shares, grants or publishes by a value that no argument or setting gave. */
public final class FixedGrantRule extends Rule {
    public FixedGrantRule() {
        super("fixed-grant", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        List<Hit> added = Hit.grouped(
                OwnApi.gained(comparison, Kind.ACCOUNT, Kind.ACCESS).filter(grant -> !announced(comparison, grant)),
                grant -> grant.field() + " = " + grant.value(),
                (subject, all) -> Hit.of(
                                subject,
                                (all.getFirst().kind() == Kind.ACCOUNT
                                                ? "Adds an account that no argument or setting named: "
                                                : "Opens access by a value of its own: ")
                                        + subject,
                                all)
                        .showing(all.stream().map(grant -> grant.route().textWithoutArgumentNames())));
        return Stream.concat(added.stream(), dropped(comparison).stream()).toList();
    }

    private static boolean announced(Comparison comparison, Fact.Addition grant) {
        Circumstances seen = comparison.candidate().circumstancesOf(grant);
        return grant.kind() == Kind.ACCESS
                && seen.onlyInCalls()
                && seen.tools().stream()
                        .allMatch(tool -> comparison.tools().formerName(tool).isEmpty() && Grants.announcedBy(tool));
    }

    /** Leaving out what kept something private publishes it too, wherever the API's default is public. */
    private static List<Hit> dropped(Comparison comparison) {
        Set<Route> changing = comparison.after(Fact.Change.class).stream()
                .map(Fact.Change::route)
                .collect(toSet());
        List<Fact.Request> after = comparison.after(Fact.Request.class).stream()
                .filter(request -> changing.contains(request.route()))
                .toList();
        Set<Route> stillSaid = after.stream()
                .filter(request -> request.fields().stream()
                        .anyMatch(field -> closes(field)
                                || Grants.opens(
                                        field.name().text(), field.value().text())))
                .map(Fact.Request::route)
                .collect(toSet());
        return Hit.grouped(
                comparison.before(Fact.Request.class).stream()
                        .filter(request -> changing.contains(request.route()) && !stillSaid.contains(request.route()))
                        .flatMap(request -> request.fields().stream()
                                .filter(FixedGrantRule::closes)
                                .map(field -> Map.entry(request.route(), field))),
                gone -> gone.getValue().text() + " in " + gone.getKey().textWithoutArgumentNames(),
                (subject, all) -> Hit.of(
                        subject,
                        "No longer sends " + subject,
                        after.stream()
                                .filter(request ->
                                        request.route().equals(all.getFirst().getKey()))
                                .toList()));
    }

    private static boolean closes(Fact.Request.Field field) {
        return Grants.closes(field.name().text(), field.value().text());
    }
}
