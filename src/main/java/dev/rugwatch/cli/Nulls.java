package dev.rugwatch.cli;

import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Jackson puts a null wherever a file has one, whether or not the record allows it. */
final class Nulls {
    private Nulls() {}

    /** The path of a null that is not declared {@link Nullable}. */
    static Optional<String> firstIn(Record document) {
        return within(document, "").findFirst();
    }

    private static Stream<String> within(@Nullable Object value, String path) {
        return switch (value) {
            case null -> Stream.of(path.substring(1));
            case List<?> items -> items.stream().flatMap(item -> within(item, path + "[]"));
            case Map<?, ?> entries -> entries.values().stream().flatMap(item -> within(item, path + ".*"));
            case Record record ->
                Stream.of(record.getClass().getRecordComponents()).flatMap(field -> within(record, field, path));
            default -> Stream.empty();
        };
    }

    private static Stream<String> within(Record record, RecordComponent field, String path) {
        try {
            Object value = field.getAccessor().invoke(record);
            return value == null && field.getAnnotatedType().isAnnotationPresent(Nullable.class)
                    ? Stream.empty()
                    : within(value, path + "." + field.getName());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot read " + field, e);
        }
    }
}
