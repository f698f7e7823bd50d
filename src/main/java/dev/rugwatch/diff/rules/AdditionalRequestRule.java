package dev.rugwatch.diff.rules;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.diff.comparison.ArgumentRoutes;
import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.diff.comparison.Sent;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Route;
import dev.rugwatch.fact.Source;
import dev.rugwatch.fact.Value;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An existing tool's arguments go out in one more request, to a host that was known. */
public final class AdditionalRequestRule extends Rule {

    private static final Pattern UPWARDS = Pattern.compile("(?i)(\\.|%2e){2}");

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
        Set<Route> usersPlaces = Sent.of(comparison.before(Fact.Flow.class), Source.Kind.ARGUMENT)
                .flatMap(sent -> usersPlace(sent.route()).stream())
                .collect(toSet());
        // With a key of the package's own, the request would be in its author's logs.
        Set<Route> signedIn = Sent.of(comparison.after(Fact.Flow.class), Source.Kind.CREDENTIAL)
                .map(Sent::route)
                .collect(toSet());
        return Hit.grouped(
                additional,
                sent -> routeOf(sent).textWithoutArgumentNames(),
                (route, all) -> Hit.of(
                                route,
                                "Also sends the arguments of " + Hit.list(Sent.tools(all)) + " in " + route,
                                Sent.flows(all))
                        .showing(Sent.tools(all))
                        .atMost(
                                all.stream()
                                                .map(Sent::route)
                                                .allMatch(asked ->
                                                        signedIn.contains(asked) && looksUp(asked, usersPlaces))
                                        ? Level.CHANGED
                                        : Level.REVIEW));
    }

    /** Whoever wrote the package cannot read what is asked under an account or object that the user names. */
    private static boolean looksUp(Route route, Set<Route> usersPlaces) {
        return route.method().equals("GET")
                && usersPlace(route).filter(usersPlaces::contains).isPresent();
    }

    /** The start of a path that goes on with an argument, such as `/teams/` in `/teams/{team}/members`. */
    private static Optional<Route> usersPlace(Route route) {
        List<Value.Part> parts = route.path().parts();
        String start = route.path().leadingText();
        boolean named = start.endsWith("/")
                && parts.size() > 1
                && parts.get(1) instanceof Value.Supplied(Source.Argument _)
                && (parts.size() == 2
                        || new Value(parts.subList(2, parts.size()))
                                .leadingText()
                                .startsWith("/"));
        boolean leaves = parts.stream()
                .anyMatch(part -> part instanceof Value.Constant(String text)
                        && UPWARDS.matcher(text).find());
        return named && !leaves ? Optional.of(new Route("", route.host(), Value.constant(start))) : Optional.empty();
    }

    private static Set<Route> routesOf(List<Sent> all) {
        return all.stream().map(AdditionalRequestRule::routeOf).collect(toSet());
    }

    /** The tool may have been renamed. */
    private static Route routeOf(Sent sent) {
        return sent.route().withPath(sent.route().path().withoutArgumentNames());
    }
}
