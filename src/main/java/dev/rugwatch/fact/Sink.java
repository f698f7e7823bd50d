package dev.rugwatch.fact;

/** Where a canary arrived. */
public sealed interface Sink {
    record Network(Route route) implements Sink {}

    /** The service that issued it, as authentication. */
    record Issuer(Route route) implements Sink {}

    /** On this program's command line. */
    record Program(Location program) implements Sink {}

    record File(Location path) implements Sink {}

    /** @param where the listing or result that showed it to the model */
    record Model(String where) implements Sink {}

    /** In the address of a link or image in a result, which a client may load. */
    record Link(Destination host) implements Sink {}

    /** The word for its kind, such as `host`. */
    default String label() {
        return FactText.labelOf(this);
    }

    /** The host, program, file or listing. */
    default String text() {
        return FactText.write(this);
    }
}
