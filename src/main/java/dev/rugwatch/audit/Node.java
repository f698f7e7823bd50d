package dev.rugwatch.audit;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A value in a JSON, YAML or TOML file. */
sealed interface Node {
    /** A place in the file's text at or before the value: that of its key, if it has one. */
    int offset();

    record Text(String value, int offset) implements Node {}

    record Items(List<Node> values, int offset) implements Node {}

    record Fields(Map<String, Node> values, int offset) implements Node {}

    default Map<String, Node> fields() {
        return this instanceof Fields fields ? fields.values() : Map.of();
    }

    /** The first of these fields that it has. */
    default Optional<Node> field(String... names) {
        return Stream.of(names)
                .flatMap(name -> Stream.ofNullable(fields().get(name)))
                .findFirst();
    }

    default Optional<String> text(String... names) {
        return Stream.of(names)
                .flatMap(name -> field(name).stream())
                .flatMap(node ->
                        node instanceof Text text && !text.value().isBlank() ? Stream.of(text.value()) : Stream.empty())
                .findFirst();
    }
}
