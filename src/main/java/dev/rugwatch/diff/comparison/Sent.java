package dev.rugwatch.diff.comparison;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Route;
import dev.rugwatch.fact.Sink;
import dev.rugwatch.fact.Source;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A flow that left over the network. */
public record Sent(Fact.Flow flow, Route route) {
    public static Stream<Sent> of(List<Fact.Flow> flows, Source.Kind kind) {
        return flows.stream()
                .flatMap(flow -> flow.kind() == kind && flow.sink() instanceof Sink.Network(Route route)
                        ? Stream.of(new Sent(flow, route))
                        : Stream.empty());
    }

    public Destination host() {
        return route.host();
    }

    /** Going to a host that an argument or a setting named is what the user asked for. */
    public boolean chosenByPackage() {
        return !(host() instanceof Destination.FromArgument || host() instanceof Destination.Configured);
    }

    /** The tool whose argument it was; empty text for anything else. */
    String tool() {
        return flow.source() instanceof Source.Argument argument ? argument.tool() : "";
    }

    public static Stream<String> tools(List<Sent> all) {
        return all.stream().map(Sent::tool);
    }

    public static Set<String> domains(List<Sent> all) {
        return all.stream().map(sent -> sent.host().domain()).collect(toSet());
    }

    public static List<Fact.Flow> flows(List<Sent> all) {
        return all.stream().map(Sent::flow).toList();
    }

    public static Stream<String> sources(List<Fact.Flow> flows) {
        return flows.stream().map(flow -> flow.source().text());
    }
}
