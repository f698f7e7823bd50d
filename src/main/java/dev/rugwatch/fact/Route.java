package dev.rugwatch.fact;

/** @param method of a request, or a word for what has none: `MAIL`, `MESSAGE`, `DNS`, `raw tcp` */
public record Route(String method, Destination host, Value path) {
    public Route(String method, Destination host) {
        this(method, host, Value.EMPTY);
    }

    public Route withPath(Value other) {
        return new Route(method, host, other);
    }

    /** With `<argument>` for each argument in its path. */
    public String textWithoutArgumentNames() {
        return FactText.writeWithoutArgumentNames(this);
    }

    public String text() {
        return FactText.write(this);
    }
}
