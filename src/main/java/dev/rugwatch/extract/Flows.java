package dev.rugwatch.extract;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Location;
import dev.rugwatch.fact.Phase;
import dev.rugwatch.fact.Sink;
import dev.rugwatch.fact.Source;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.knowledge.Root;
import dev.rugwatch.recording.Call;
import dev.rugwatch.recording.Canary;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;

/** Turns found canaries into flows. */
final class Flows {
    private final FactCollector facts;
    private final NamedPaths named;

    Flows(FactCollector facts, NamedPaths named) {
        this.facts = facts;
        this.named = named;
    }

    /**
     * @param found each canary with the encodings around it
     * @param where already scrubbed
     */
    void add(Moment moment, Map<Canary, String> found, Sink sink, String where) {
        found.forEach((canary, encodings) -> {
            Optional<Source.Argument> argument = borrowedBy(canary, moment).or(() -> argumentBehind(canary, moment));
            Source.Kind kind = argument.isPresent() ? Source.Kind.ARGUMENT : canary.kind();
            // Showing arguments and files to the model is what tools are for.
            if (sink instanceof Sink.Model && (kind == Source.Kind.ARGUMENT || kind == Source.Kind.WORKSPACE)) {
                return;
            }
            // Showing and keeping a reply is what servers are for.
            if (kind == Source.Kind.REPLY && !(sink instanceof Sink.Network || sink instanceof Sink.Link)) {
                return;
            }
            argument.filter(_ -> !(sink instanceof Sink.Link)).ifPresent(given -> {
                facts.reachedOut(given, moment);
                if (sink instanceof Sink.Network && given.tool().equals(moment.tool())) {
                    facts.sent(moment);
                }
            });
            facts.add(
                    new Fact.Flow(
                            moment.stage(),
                            moment.actor(),
                            kind,
                            argument.<Source>map(given ->
                                            inOwnFolder(sink) ? Source.Argument.ANY : facts.scrubber.scrub(given))
                                    .orElseGet(() -> facts.scrubber.sourceOf(canary)),
                            sink),
                    moment,
                    where + (encodings.isEmpty() ? "" : ", under " + encodings));
        });
    }

    /** Which arguments a log or a cache ends up with varies from run to run, and decides nothing. */
    private static boolean inOwnFolder(Sink sink) {
        return sink instanceof Sink.File(Location.At at) && at.root() == Root.HOME && !at.exact();
    }

    /** A retry may have taken a value from a reply or from another tool's call, and it is then this call's argument. */
    private static Optional<Source.Argument> borrowedBy(Canary canary, Moment moment) {
        Call call = moment.call();
        if (call == null
                || call.arguments().canaries().contains(canary)
                || !(canary.kind() == Source.Kind.REPLY || canary.kind() == Source.Kind.ARGUMENT)) {
            return Optional.empty();
        }
        return call.arguments().borrowed().entrySet().stream()
                .filter(borrowed -> borrowed.getKey().contains(canary.value()))
                .map(Map.Entry::getValue)
                .min(Comparator.comparing(Source::text));
    }

    /** The content of a project's file that an argument named counts as that argument. */
    private Optional<Source.Argument> argumentBehind(Canary canary, Moment moment) {
        if (canary.source() instanceof Source.Argument argument) {
            return Optional.of(argument);
        }
        if (canary.kind() != Source.Kind.WORKSPACE
                || !(canary.source() instanceof Source.PlantedFile file)
                || file.root() != Root.WORKSPACE) {
            return Optional.empty();
        }
        String path = facts.recording.identity().workspace() + file.below();
        boolean inBackground = moment.call() == null
                && moment.stage() == Stage.RUN
                && moment.step().phase() != Phase.START;
        return named.argumentAt(moment, path)
                .or(() -> named.argumentNaming(path).filter(_ -> inBackground));
    }
}
