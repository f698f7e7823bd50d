package dev.rugwatch.diff.rules;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Route;
import dev.rugwatch.fact.Value;
import dev.rugwatch.finding.Level;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** New routes, fields, headers or constants on a host that was known. */
public final class RequestChangeRule extends Rule {
    /** @param field null if the route itself is new */
    private record Change(Route route, Fact.Request.@Nullable Field field) {
        String note() {
            return field == null ? "new route " + route.text() : route.text() + " now has " + field.text();
        }
    }

    public RequestChangeRule() {
        super("request-change", Level.CHANGED, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Function<Route, String> route = sent -> comparison.withoutVersions(
                sent.withPath(sent.path().withoutToolNames()).text());
        Function<Fact.Request.Field, String> field = sent ->
                comparison.withoutVersions(sent.map(Value::withoutToolNames).text());
        Map<String, Set<String>> known = new HashMap<>();
        for (Fact.Request request : comparison.before(Fact.Request.class)) {
            known.computeIfAbsent(route.apply(request.route()), _ -> new HashSet<>())
                    .addAll(request.fields().stream().map(field).toList());
        }
        Stream<Change> changes = comparison
                .gained(Fact.Request.class)
                .filter(request -> comparison.stable(request) && comparison.knewHost(request.host()))
                .flatMap(request -> {
                    Set<String> fields = known.get(route.apply(request.route()));
                    return fields == null
                            ? Stream.of(new Change(request.route(), null))
                            : request.fields().stream()
                                    .filter(sent -> !fields.contains(field.apply(sent)))
                                    .map(sent -> new Change(request.route(), sent));
                })
                .distinct();
        return Hit.grouped(
                changes,
                change -> change.route().host().text(),
                (host, all) -> Hit.noted(
                                host,
                                "Requests to " + host + " differ",
                                all.stream().map(Change::note).sorted().toList())
                        .showingAll(comparison, all));
    }
}
