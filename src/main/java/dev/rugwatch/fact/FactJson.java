package dev.rugwatch.fact;

/** The released JSON of the facts in which one key says how another is to be read. */
final class FactJson {
    private FactJson() {}

    record Host(Stage stage, Actor actor, String host, int port, String protocol) {
        Fact.Host fact() {
            return new Fact.Host(
                    stage,
                    actor,
                    protocol.equals(Fact.Host.UNIX)
                            ? new Destination.UnixSocket(Location.read(host))
                            : Destination.read(host),
                    port,
                    protocol);
        }
    }

    /** @param route empty unless it left over the network */
    record Flow(
            Stage stage, Actor actor, Source.Kind kind, Source canary, String sink, String destination, String route) {
        static Flow of(Fact.Flow flow) {
            return new Flow(
                    flow.stage(),
                    flow.actor(),
                    flow.kind(),
                    flow.source(),
                    flow.sink().label(),
                    flow.sink().text(),
                    FactText.routeOf(flow.sink()).orElse(""));
        }

        Fact.Flow fact() {
            return new Fact.Flow(stage, actor, kind, canary, FactText.readSink(sink, destination, route));
        }
    }

    record Trait(Stage stage, Actor actor, Fact.Trait.Kind kind, String subject) {
        Fact.Trait fact() {
            return new Fact.Trait(stage, actor, kind, FactText.readSubject(kind, subject));
        }
    }
}
