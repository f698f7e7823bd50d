package dev.rugwatch.model;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a document that Rugwatch once wrote and that may have been damaged or edited since. */
public final class Documents {
    private Documents() {}

    /** @param name what to call the document in an error */
    public static void requireKnownVersion(String name, int version, int newest) {
        if (version > newest) {
            throw new BadInputException(name + " is from a newer Rugwatch (schema version " + version + ")");
        }
    }

    /** @param kind what it should be, as in `a manifest` */
    public static <T extends Record> T read(String name, String kind, JsonNode json, Class<T> type) {
        try {
            T document = Json.MAPPER
                    .reader()
                    .with(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                    .treeToValue(json, type);
            // Jackson puts a null wherever a key is null or missing, whether or not the record allows it.
            nullsIn(document, "").findFirst().ifPresent(key -> {
                throw new BadInputException(name + " is not " + kind + ": it has no `" + key + "`");
            });
            return document;
        } catch (JsonProcessingException e) {
            throw new BadInputException(name + " is not " + kind + ": " + RugwatchException.describe(e), e);
        }
    }

    /** The paths of nulls that are not declared {@link Nullable}. */
    private static Stream<String> nullsIn(@Nullable Object value, String path) {
        return switch (value) {
            case null -> Stream.of(path.replaceFirst("^\\.", ""));
            case Collection<?> items -> items.stream().flatMap(item -> nullsIn(item, path + "[]"));
            case Map<?, ?> entries -> entries.values().stream().flatMap(item -> nullsIn(item, path + ".*"));
            case Record record ->
                Stream.of(record.getClass().getRecordComponents()).flatMap(field -> nullsIn(record, field, path));
            default -> Stream.empty();
        };
    }

    private static Stream<String> nullsIn(Record record, RecordComponent field, String path) {
        try {
            Object value = field.getAccessor().invoke(record);
            return value == null && field.getAnnotatedType().isAnnotationPresent(Nullable.class)
                    ? Stream.empty()
                    : nullsIn(value, path + "." + field.getName());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot read " + field, e);
        }
    }
}
