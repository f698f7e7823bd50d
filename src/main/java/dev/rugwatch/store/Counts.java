package dev.rugwatch.store;

import static java.util.stream.Collectors.toMap;

import dev.rugwatch.model.PackageName;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Map;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** How the service as a whole is doing. */
@Singleton
public final class Counts {
    /**
     * @param polledAt the last poll that a registry answered
     * @param failing the watches whose last poll failed
     * @param completeUntil every release from before this time has been seen, and scanned or set aside; backfill aside
     */
    public record Progress(
            int watches,
            @Nullable Instant polledAt,
            @Nullable Instant completeUntil,
            int queued,
            int setAside,
            int failing) {}

    private final Sql sql;

    Counts(DataSource database) {
        sql = new Sql(database);
    }

    public Progress progress(boolean followingRegistry) {
        return sql.first("""
                select watches, failing, polled_at, queued, set_aside, least(oldest_poll, oldest_job,
                    (select coalesce(polled_at, refilled_at) from source where name = ? and ?)) as complete_until
                from (select count(*) as watches, count(error) as failing, max(polled_at) as polled_at, min(coalesce(polled_at, created_at)) as oldest_poll from watch) polls,
                    (select count(*) filter (where state <> 'failed') as queued, count(*) filter (where state = 'failed') as set_aside,
                        min(queued_at) filter (where state <> 'failed' and priority <= 1) as oldest_job
                     from scan_job where state <> 'done' and state <> 'cancelled') jobs
                """, Counts::progress, Sources.MCP_REGISTRY, followingRegistry)
                .orElseThrow();
    }

    /** For one package, counting only its polls: a release that waits for its scan says so itself. */
    public Progress progress(PackageName name) {
        return sql.first("""
                select count(*) as watches, count(error) as failing, max(polled_at) as polled_at, min(coalesce(polled_at, created_at)) as complete_until,
                    (select count(*) from scan_job where package = ? and state not in ('done', 'failed', 'cancelled')) as queued,
                    (select count(*) from scan_job where package = ? and state = 'failed') as set_aside
                from watch where name = ?
                """, Counts::progress, name, name, name).orElseThrow();
    }

    private static Progress progress(ResultSet row) throws SQLException {
        return new Progress(
                row.getInt("watches"),
                Sql.instant(row, "polled_at"),
                Sql.instant(row, "complete_until"),
                row.getInt("queued"),
                row.getInt("set_aside"),
                row.getInt("failing"));
    }

    /** Totals by name, such as `verdict alert` or `malformed npm`. A held release counts under no verdict. */
    public Map<String, Long> totals() {
        return sql.list("""
                select 'verdict ' || case when held then 'held' else verdict end, count(*) from assessment group by 1
                union all select 'malformed ' || name, malformed from source
                union all select 'lost events', coalesce(sum(lost_events), 0) from manifest where lost_events > 0
                union all select 'longest job', coalesce(extract(epoch from now() - min(started_at)), 0) from scan_job where state <> 'done' and state = 'running'
                        union all select 'pending deliveries', count(*) from delivery where state = 'pending'
                """, row -> Map.entry(row.getString(1), row.getLong(2))).stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
