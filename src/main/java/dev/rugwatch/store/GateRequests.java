package dev.rugwatch.store;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Labelled;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** How often each client was given or refused each release. */
@Singleton
public final class GateRequests {
    public enum Outcome implements Labelled {
        /** An installer was told to take it, and may have had it in its cache. */
        OFFERED,
        /** Its archive was sent. */
        SERVED,
        /** It was asked for, or is what the registry would have given. */
        REFUSED
    }

    public record Request(PackageRef release, Outcome outcome, String client) {}

    public record Count(
            @JsonProperty("package") PackageRef release,
            Outcome outcome,
            @Nullable String client,
            long count,
            Instant firstAt,
            Instant lastAt) {}

    private final Sql sql;

    GateRequests(DataSource database) {
        sql = new Sql(database);
    }

    public void add(Map<Request, Integer> counts) {
        sql.run(
                """
                insert into gate_request as known (name, version, outcome, client, count)
                select item ->> 0, item ->> 1, item ->> 2, item ->> 3, (item ->> 4)::bigint from json_array_elements(?::json) item
                order by 1, 2, 3, 4
                on conflict (name, version, outcome, client) do update set count = known.count + excluded.count, last_at = now()
                """,
                Json.write(counts.entrySet().stream()
                        .map(entry -> List.<Object>of(
                                entry.getKey().release().name(),
                                entry.getKey().release().version(),
                                entry.getKey().outcome(),
                                entry.getKey().client(),
                                entry.getValue()))
                        .toList()));
    }

    /** @param version null for all */
    public List<Count> of(PackageName name, @Nullable String version) {
        return sql.list(
                "select * from gate_request where name = ? and version = coalesce(?, version) order by last_at desc",
                GateRequests::read,
                name,
                version);
    }

    /** Over all clients, for the releases that were asked for last. */
    public List<Count> totals(int most) {
        return sql.list("""
                select name, version, outcome, null as client, sum(count) as count, min(first_at) as first_at, max(last_at) as last_at
                from gate_request group by 1, 2, 3 order by last_at desc limit ?
                """, GateRequests::read, most);
    }

    private static Count read(ResultSet row) throws SQLException {
        return new Count(
                PackageName.parse(row.getString("name")).at(row.getString("version")),
                Sql.label(Outcome.class, row.getString("outcome")),
                row.getString("client"),
                row.getLong("count"),
                requireNonNull(Sql.instant(row, "first_at")),
                requireNonNull(Sql.instant(row, "last_at")));
    }
}
