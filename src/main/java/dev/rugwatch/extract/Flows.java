package dev.rugwatch.extract;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Fact.Flow.Sink;
import dev.rugwatch.fact.Phase;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.knowledge.Place;
import dev.rugwatch.recording.Canary;
import java.util.Map;
import java.util.Optional;

/** Turns found canaries into flows. */
final class Flows {
    private final FactCollector ledger;
    private final NamedPaths named;

    Flows(FactCollector ledger, NamedPaths named) {
        this.ledger = ledger;
        this.named = named;
    }

    /**
     * @param found each canary with the encodings around it
     * @param where already scrubbed
     */
    void add(Moment moment, Map<Canary, String> found, Sink sink, String destination, String route, String where) {
        found.forEach((canary, encodings) -> {
            Optional<String> argument = argumentBehind(canary, moment);
            Canary.Kind kind = argument.isPresent() ? Canary.Kind.ARGUMENT : canary.kind();
            // Showing arguments and files to the model is what tools are for.
            if (sink == Sink.MODEL && (kind == Canary.Kind.ARGUMENT || kind == Canary.Kind.WORKSPACE)) {
                return;
            }
            argument.ifPresent(label -> ledger.reachedOut(label, moment));
            if (sink == Sink.HOST
                    && argument.map(Canary::toolOf)
                            .filter(tool -> tool.equals(moment.tool()))
                            .isPresent()) {
                ledger.sent(moment);
            }
            ledger.add(
                    new Fact.Flow(
                            moment.stage(),
                            moment.actor(),
                            kind,
                            argument.map(ledger.scrubber::scrub).orElse(canary.label()),
                            sink,
                            destination,
                            route),
                    moment,
                    where + (encodings.isEmpty() ? "" : ", under " + encodings));
        });
    }

    /** The content of a file that an argument named counts as that argument. */
    private Optional<String> argumentBehind(Canary canary, Moment moment) {
        if (canary.kind() != Canary.Kind.WORKSPACE) {
            return Optional.of(canary.label()).filter(_ -> canary.kind() == Canary.Kind.ARGUMENT);
        }
        String path = canary.label()
                .replace(Place.WORKSPACE_ROOT, ledger.recording.identity().workspace());
        boolean inBackground = moment.call() == null
                && moment.stage() == Stage.RUN
                && moment.step().phase() != Phase.START;
        return named.labelAt(moment, path).or(() -> named.labelOfFile(path).filter(_ -> inBackground));
    }
}
