package dev.rugwatch.diff;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import dev.rugwatch.recording.Canary;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** An existing tool's arguments go out in one more request, to a host that was known. */
final class AdditionalRequestRule implements Rule {
    @Override
    public String id() {
        return "additional-request";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Stream<Fact.Flow> additional = ArgumentRoutes.of(comparison).stream().flatMap(routes -> {
            Set<String> before = routesOf(routes.before());
            List<Fact.Flow> alerted = routes.toAdditionalDomains();
            return routes.after().stream()
                    .filter(flow -> Comparison.spread(before, routesOf(routes.after()))
                            && !before.contains(routeOf(flow))
                            && comparison.knewHost(flow.destination())
                            && !alerted.contains(flow));
        });
        return Hit.bySubject(
                Level.REVIEW,
                additional,
                AdditionalRequestRule::routeOf,
                (route, flows) -> "Also sends the arguments of "
                        + Hit.list(flows.stream().map(flow -> Canary.toolOf(flow.canary()))) + " in " + route);
    }

    private static Set<String> routesOf(List<Fact.Flow> flows) {
        return flows.stream().map(AdditionalRequestRule::routeOf).collect(toSet());
    }

    /** A label in a path holds the tool's name, which may have changed. */
    private static String routeOf(Fact.Flow flow) {
        return flow.route().replaceAll("<arg:[^<>]*>", "<argument>");
    }
}
