package dev.rugwatch.store;

import dev.rugwatch.model.Labelled;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.RugwatchException;
import java.sql.Array;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Plain SQL, for locks, upserts that race, times reckoned by the database's clock, statements over many rows or tables,
 * and a worker's functions. All else goes through Panache.
 *
 * <p>The two share a transaction, but neither sees what the other holds in memory. So an entity that SQL will read is
 * flushed at once, and columns that a statement may change are read as projections, which Hibernate does not cache.
 */
record Sql(DataSource database) {
    interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Takes instants, durations (as seconds), lists of text and references besides JDBC's own types. */
    <T> List<T> list(String sql, Reader<T> reader, @Nullable Object... parameters) {
        try (Connection connection = database.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int index = 0; index < parameters.length; index++) {
                statement.setObject(index + 1, jdbcValue(parameters[index]));
            }
            List<T> rows = new ArrayList<>();
            if (statement.execute()) {
                try (ResultSet row = statement.getResultSet()) {
                    while (row.next()) {
                        rows.add(reader.read(row));
                    }
                }
            }
            return rows;
        } catch (SQLException e) {
            throw new RugwatchException("cannot use the database", e);
        }
    }

    private static @Nullable Object jdbcValue(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            case Instant instant -> instant.atOffset(ZoneOffset.UTC);
            case Duration duration -> duration.toMillis() / 1000.0;
            case PackageName name -> name.toString();
            case Labelled labelled -> labelled.label();
            case String text -> PlainText.storable(text);
            case Collection<?> items -> items.stream().map(Object::toString).toArray(String[]::new);
            default -> value;
        };
    }

    <T> Optional<T> first(String sql, Reader<T> reader, @Nullable Object... parameters) {
        return list(sql, reader, parameters).stream().filter(Objects::nonNull).findFirst();
    }

    /** Whether it returned any row. */
    boolean run(String sql, @Nullable Object... parameters) {
        return !list(sql, _ -> true, parameters).isEmpty();
    }

    static @Nullable Instant instant(ResultSet row, String column) throws SQLException {
        OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
        return time == null ? null : time.toInstant();
    }

    static List<String> texts(ResultSet row, String column) throws SQLException {
        Array array = row.getArray(column);
        return array == null ? List.of() : List.of((String[]) array.getArray());
    }

    static <E extends Enum<E>> E label(Class<E> type, String label) {
        return Enum.valueOf(type, label.toUpperCase(Locale.ROOT));
    }
}
