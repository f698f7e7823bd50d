package dev.rugwatch.model;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;

/** An enum that is written in lower case with hyphens, in JSON and in text. */
public interface Labelled {
    String name();

    @JsonValue
    default String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** @param field what to call it in the error */
    static <E extends Enum<E> & Labelled> E parse(Class<E> type, String field, String text) {
        List<E> all = List.of(type.getEnumConstants());
        return all.stream()
                .filter(value -> value.label().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> new BadInputException(field + ": '" + text + "' is none of "
                        + all.stream().map(Labelled::label).collect(joining(", "))));
    }
}
