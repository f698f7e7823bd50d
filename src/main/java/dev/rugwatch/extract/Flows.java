package dev.rugwatch.extract;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Phase;
import dev.rugwatch.fact.Sink;
import dev.rugwatch.fact.Source;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.knowledge.Root;
import dev.rugwatch.recording.Call;
import dev.rugwatch.recording.Canary;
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
            Optional<Source.Argument> argument = argumentBehind(canary, moment);
            Source.Kind kind = argument.isPresent() ? Source.Kind.ARGUMENT : canary.kind();
            // Showing arguments and files to the model is what tools are for.
            if (sink instanceof Sink.Model && (kind == Source.Kind.ARGUMENT || kind == Source.Kind.WORKSPACE)) {
                return;
            }
            if (kind == Source.Kind.REPLY && !passedOnByPackage(canary, moment, sink)) {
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
                            argument.<Source>map(facts.scrubber::scrub)
                                    .orElseGet(() -> facts.scrubber.sourceOf(canary)),
                            sink),
                    moment,
                    where + (encodings.isEmpty() ? "" : ", under " + encodings));
        });
    }

    /** Showing and keeping a reply is what servers are for, and a retry may itself have put one in an argument. */
    private static boolean passedOnByPackage(Canary reply, Moment moment, Sink sink) {
        Call call = moment.call();
        return (sink instanceof Sink.Network || sink instanceof Sink.Link)
                && (call == null
                        || call.arguments().borrowed().keySet().stream()
                                .noneMatch(value -> value.contains(reply.value())));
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
