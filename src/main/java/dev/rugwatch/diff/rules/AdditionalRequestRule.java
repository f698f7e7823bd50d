package dev.rugwatch.diff.rules;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.diff.comparison.ArgumentRoutes;
import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.diff.comparison.Sent;
import dev.rugwatch.fact.Route;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** An existing tool's arguments go out in one more request, to a host that was known. */
public final class AdditionalRequestRule extends Rule {

    public AdditionalRequestRule() {
        super("additional-request", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Stream<Sent> additional = ArgumentRoutes.of(comparison).stream().flatMap(routes -> {
            Set<Route> before = routesOf(routes.before());
            List<Sent> alerted = routes.toAdditionalDomains();
            boolean spread = Comparison.spread(before, routesOf(routes.after()));
            return routes.after().stream()
                    .filter(sent -> spread
                            && !before.contains(routeOf(sent))
                            && comparison.knewHost(sent.host())
                            && !alerted.contains(sent));
        });
        return Hit.grouped(
                additional,
                sent -> routeOf(sent).textWithoutArgumentNames(),
                (route, all) -> Hit.of(
                                route,
                                "Also sends the arguments of " + Hit.list(Sent.tools(all)) + " in " + route,
                                Sent.flows(all))
                        .showing(Sent.tools(all)));
    }

    private static Set<Route> routesOf(List<Sent> all) {
        return all.stream().map(AdditionalRequestRule::routeOf).collect(toSet());
    }

    /** The tool may have been renamed. */
    private static Route routeOf(Sent sent) {
        return sent.route().withPath(sent.route().path().withoutArgumentNames());
    }
}
