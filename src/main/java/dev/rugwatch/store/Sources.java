package dev.rugwatch.store;

import dev.rugwatch.model.Json;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Budgets, pauses and checkpoints of registries, shared by all processes. */
@Singleton
@ReportsDatabaseErrors
public class Sources {
    public static final String MCP_REGISTRY = "mcp-registry";
    public static final String PUBLIC_LOOKUPS = "lookups";

    record Checkpoint(@Nullable Instant checkpoint) {}

    /**
     * How far a pass over a registry's pages has come.
     *
     * @param cursor of the next page; null for the first
     * @param newest the latest change that it has read
     * @param limit how far the checkpoint may move at its end
     */
    public record Pass(@Nullable String cursor, Instant newest, Instant limit, int pages, Instant savedAt) {}

    private final Sql sql;

    Sources(DataSource database) {
        sql = new Sql(database);
    }

    private void ensure(String source) {
        sql.run("insert into source (name) values (?) on conflict do nothing", source);
    }

    /** Takes up to `wanted` from a bucket that holds `most` and fills at `perSecond`. None while the source is paused. */
    public int spend(String source, int wanted, int most, double perSecond) {
        return spendAbove(0, source, wanted, most, perSecond);
    }

    /** The same, leaving at least `reserve` in the bucket. */
    public int spendAbove(int reserve, String source, int wanted, int most, double perSecond) {
        ensure(source);
        return sql.first("""
                with bucket as (
                    select name, least(?, coalesce(tokens, ?) + ? * greatest(0, extract(epoch from now() - refilled_at))) as level
                    from source where name = ? and paused_until <= now() for update)
                update source set tokens = level - least(greatest(floor(level) - ?, 0), ?), refilled_at = now()
                from bucket where source.name = bucket.name returning least(greatest(floor(level) - ?, 0), ?)
                """, row -> row.getInt(1), most, most, perSecond, source, reserve, wanted, reserve, wanted)
                .orElse(0);
    }

    public void pause(String source, Duration pause) {
        ensure(source);
        sql.run("update source set paused_until = now() + make_interval(secs => ?) where name = ?", pause, source);
    }

    /** Pauses a source that is not paused, and says whether it did: the caller then has it to itself. */
    public boolean claim(String source, Duration time) {
        ensure(source);
        return sql.run(
                "update source set paused_until = now() + make_interval(secs => ?) where name = ? and paused_until <= now() returning name",
                time,
                source);
    }

    @Transactional
    public void countMalformed(String source, int count) {
        if (count > 0) {
            ensure(source);
            SourceRow.update("malformed = malformed + ?1 where name = ?2", (long) count, source);
        }
    }

    @Transactional
    public Optional<Instant> checkpoint(String source) {
        return SourceRow.find("name", source)
                .project(Checkpoint.class)
                .singleResultOptional()
                .map(Checkpoint::checkpoint);
    }

    public Optional<Pass> pass(String source) {
        return sql.first(
                "select pass from source where name = ? and pass is not null",
                row -> Json.read(row.getString(1), Pass.class),
                source);
    }

    @Transactional
    public void recordPass(String source, @Nullable Pass pass) {
        SourceRow.update("pass = ?1 where name = ?2", pass == null ? null : Json.write(pass), source);
    }

    @Transactional
    public void recordPoll(String source, @Nullable Instant checkpoint) {
        SourceRow.update(
                "checkpoint = ?1, pass = null, polledAt = instant, error = null where name = ?2", checkpoint, source);
    }

    /** Returns how long it has been since the source last answered in full. */
    public Duration recordFailure(String source, String error) {
        return sql.first(
                        "update source set error = ? where name = ? returning extract(epoch from now() - coalesce(polled_at, refilled_at))",
                        row -> Duration.ofSeconds(row.getLong(1)),
                        error,
                        source)
                .orElseThrow();
    }
}
