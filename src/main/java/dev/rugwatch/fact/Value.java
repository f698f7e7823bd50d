package dev.rugwatch.fact;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.rugwatch.model.PlainText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Normalised text whose parts say where they came from. */
public record Value(List<Part> parts) {
    public static final Value EMPTY = new Value(List.of());
    public static final Value VARYING = new Value(List.of(new Varying()));

    public sealed interface Part {}

    /** The package's own text. */
    public record Constant(String text) implements Part {}

    public record Supplied(Source source) implements Part {}

    /** An id, time, number or random string. */
    public record Varying() implements Part {}

    /** Neighbouring constants are joined, so that equal text gives equal values. */
    public Value {
        List<Part> joined = new ArrayList<>();
        StringBuilder pending = new StringBuilder();
        for (Part part : parts) {
            if (part instanceof Constant(String text)) {
                pending.append(text);
            } else {
                flush(pending, joined);
                joined.add(part);
            }
        }
        flush(pending, joined);
        parts = List.copyOf(joined);
    }

    private static void flush(StringBuilder pending, List<Part> parts) {
        if (!pending.isEmpty()) {
            parts.add(new Constant(FactText.withoutFalseLabels(pending.toString())));
            pending.setLength(0);
        }
    }

    public static Value constant(String text) {
        return new Value(List.of(new Constant(text)));
    }

    /** Stands for text that holds all of these. */
    public static Value supplied(Collection<? extends Source> sources) {
        return new Value(sources.stream()
                .distinct()
                .<Part>map(Supplied::new)
                .sorted(Comparator.comparing(part -> FactText.write(List.of(part))))
                .toList());
    }

    public Value plus(Value more) {
        return new Value(Stream.concat(parts.stream(), more.parts.stream()).toList());
    }

    public List<Source> sources() {
        return parts.stream()
                .flatMap(part -> part instanceof Supplied(Source source) ? Stream.of(source) : Stream.empty())
                .toList();
    }

    /** The package's own text before anything else comes. */
    public String leadingText() {
        return !parts.isEmpty() && parts.getFirst() instanceof Constant(String text) ? text : "";
    }

    /** Equal before and after a tool is renamed. */
    public Value withoutToolNames() {
        return new Value(parts.stream()
                .map(part -> part instanceof Supplied(Source.Argument argument)
                        ? new Supplied(argument.withoutTool())
                        : part)
                .toList());
    }

    /** Equal whichever arguments it holds. */
    public Value withoutArgumentNames() {
        return new Value(parts.stream()
                .map(part ->
                        part instanceof Supplied(Source.Argument _) ? new Supplied(new Source.Argument("", "")) : part)
                .toList());
    }

    /** With `<argument>` for each argument. */
    public String textWithoutArgumentNames() {
        return FactText.writeWithoutArgumentNames(this);
    }

    /** Cut to this many characters of its text. */
    public Value head(int most) {
        String text = text();
        return text.length() <= most ? this : read(PlainText.head(text, most));
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Value read(String text) {
        return FactText.readValue(text);
    }

    @JsonValue
    public String text() {
        return FactText.write(parts);
    }
}
