package dev.rugwatch.diff;

import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Source;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.finding.History;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Says which releases show each behavior. */
public final class Spans {
    private record Trace(String kind, String behavior, Stage stage) {}

    private Spans() {}

    /** @param manifests oldest first */
    public static List<History.Span> of(List<Manifest> manifests) {
        Map<Trace, List<Integer>> seen = new LinkedHashMap<>();
        for (int index = 0; index < manifests.size(); index++) {
            for (Trace trace : manifests.get(index).facts().stream()
                    .filter(fact -> fact.actor() == Actor.PACKAGE)
                    .flatMap(fact -> traceOf(fact).stream())
                    .distinct()
                    .toList()) {
                seen.computeIfAbsent(trace, _ -> new ArrayList<>()).add(index);
            }
        }
        return seen.entrySet().stream()
                .map(entry -> span(entry.getKey(), entry.getValue(), manifests))
                .toList();
    }

    private static History.Span span(Trace trace, List<Integer> places, List<Manifest> manifests) {
        // A release that was not seen in full does not show that something is absent.
        Function<List<Manifest>, Optional<String>> firstWithout = others -> others.stream()
                .filter(other -> other.coverage().doubts().isEmpty())
                .map(other -> other.subject().version())
                .findFirst();
        List<String> versions = places.stream()
                .map(place -> manifests.get(place).subject().version())
                .toList();
        return new History.Span(
                trace.kind(),
                trace.behavior()
                        + (trace.stage() == Stage.INSTALL && !trace.kind().equals("script") ? " while installing" : ""),
                versions.getFirst(),
                firstWithout
                        .apply(manifests.subList(0, places.getFirst()).reversed())
                        .orElse(null),
                firstWithout
                        .apply(manifests.subList(places.getLast() + 1, manifests.size()))
                        .orElse(null),
                versions);
    }

    private static Optional<Trace> traceOf(Fact fact) {
        BiFunction<String, String, Optional<Trace>> trace =
                (kind, behavior) -> Optional.of(new Trace(kind, behavior, fact.stage()));
        return switch (fact) {
            case Fact.Shown item -> trace.apply("surface", item.item().text());
            case Fact.Host host -> trace.apply("host", "contact " + host.host().text());
            case Fact.Request request -> trace.apply("request", request.route().text());
            case Fact.Program _ -> trace.apply("program", fact.text());
            case Fact.Listener _ -> trace.apply("listener", fact.text());
            case Fact.InstallScript _ -> trace.apply("script", fact.text());
            case Fact.FileUse _ -> trace.apply("file", fact.text());
            // Its request is shown.
            case Fact.Change _ -> Optional.empty();
            case Fact.Recipient _, Fact.Addition _ -> trace.apply("recipient", fact.text());
            case Fact.Steering _ -> trace.apply("steering", fact.text());
            case Fact.Trait _ -> trace.apply("trait", fact.text());
            case Fact.Flow flow ->
                trace.apply(
                        "flow",
                        (flow.source() instanceof Source.Argument argument
                                        ? "arguments of " + argument.tool()
                                        : flow.kind().label() + " "
                                                + flow.source().text())
                                + " to " + flow.sink().label() + " "
                                + flow.sink().text());
        };
    }
}
