package dev.rugwatch.diff;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** New routes, fields, headers or constants on a host that was known. */
final class RequestChangeRule implements Rule {
    @Override
    public String id() {
        return "request-change";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        UnaryOperator<String> general = text -> comparison.withoutVersions(text).replaceAll("<arg:[^#<>]*#", "<arg:");
        Map<String, Set<String>> known = new HashMap<>();
        comparison
                .before(Fact.Request.class)
                .forEach(request -> known.computeIfAbsent(general.apply(request.route()), _ -> new HashSet<>())
                        .addAll(request.fields().stream()
                                .map(field -> general.apply(field.toString()))
                                .toList()));
        Map<String, SortedSet<String>> notes = new TreeMap<>();
        comparison
                .gained(Fact.Request.class)
                .filter(request -> comparison.stable(request) && comparison.knewHost(request.host()))
                .forEach(request -> {
                    Set<String> fields = known.get(general.apply(request.route()));
                    Stream<String> news = fields == null
                            ? Stream.of("new route " + request.route())
                            : request.fields().stream()
                                    .filter(field -> !fields.contains(general.apply(field.toString())))
                                    .map(field -> request.route() + " now has " + field);
                    news.forEach(note -> notes.computeIfAbsent(request.host(), _ -> new TreeSet<>())
                            .add(note));
                });
        return notes.entrySet().stream()
                .map(host -> Hit.noted(
                        Level.CHANGED,
                        host.getKey(),
                        "Requests to " + host.getKey() + " differ",
                        List.copyOf(host.getValue())))
                .toList();
    }
}
