package dev.rugwatch.store;

import static java.util.stream.Collectors.toMap;

import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Scans waiting to be done, as the trusted roles see them. Workers go through {@link Lease}. A job has no entity: workers
 * have no Hibernate and read the same rows, and every change to one races with theirs.
 */
@Singleton
public final class JobQueue {
    /** What a worker handed in for a job. */
    public record Submission(long id, Job job, String document) {}

    /** What a new job is made from; see {@link Job}. */
    public record Wanted(
            String version, String integrity, @Nullable String baseline, boolean asReleased) {}

    private final Sql sql;

    public JobQueue(DataSource database) {
        sql = new Sql(database);
    }

    /**
     * Queues them in this order, in one statement. Returns the versions that were not known, or have been published again
     * with other content.
     */
    public List<String> add(PackageName name, List<Wanted> releases, Job.Priority priority) {
        sql.run("insert into package (name) values (?) on conflict do nothing", name);
        return sql.list(
                """
                insert into scan_job (package, version, drift, integrity, baseline, as_released, priority)
                select ?, wanted ->> 'version', false, wanted ->> 'integrity', wanted ->> 'baseline', (wanted ->> 'asReleased')::boolean, ?
                from json_array_elements(?::json) with ordinality as listed (wanted, place) order by place
                on conflict (package, version, drift) do update
                set integrity = excluded.integrity, priority = excluded.priority, as_released = false,
                    state = 'queued', lease = null, attempts = 0, not_before = now(), queued_at = now()
                where scan_job.integrity <> excluded.integrity or (scan_job.state = 'cancelled' and ?)
                returning version
                """,
                row -> row.getString(1),
                name,
                priority.rank,
                Json.write(releases),
                priority != Job.Priority.RELEASE);
    }

    /**
     * Ends the jobs of a package that wait, run or were set aside, and returns them.
     *
     * @param version null for all
     */
    public List<Job> cancel(PackageName name, @Nullable String version) {
        return sql.list("""
                update scan_job set state = 'cancelled', lease = null
                where package = ? and version = coalesce(?, version) and state in ('queued', 'running', 'failed')
                returning *
                """, Job::read, name, version);
    }

    /** Only for a release that has been assessed, and has no such job waiting. */
    public void addDriftCheck(PackageRef release) {
        sql.run("""
                insert into scan_job (package, version, drift, integrity, as_released, priority)
                select name, version, true, '', false, ? from assessment where name = ? and version = ? and not withdrawn
                on conflict (package, version, drift) do update
                set state = 'queued', attempts = 0, not_before = now(), queued_at = now()
                where scan_job.state in ('done', 'failed', 'cancelled')
                """, Job.Priority.DRIFT.rank, release.name(), release.version());
    }

    /** Moves a waiting job to the front, with those of its package that come before it. */
    public void hurry(PackageRef release) {
        sql.run(
                "update scan_job set priority = 0, queued_at = case when priority > 1 then now() else queued_at end where package = ? and version = ? and not drift and state in ('queued', 'failed') and priority > 0",
                release.name(),
                release.version());
    }

    /** Gives a job that was set aside a fresh start. */
    public void retry(PackageRef release) {
        sql.run("""
                update scan_job set state = 'queued', attempts = 0, not_before = now(), queued_at = now()
                where package = ? and version = ? and state = 'failed'
                """, release.name(), release.version());
    }

    /** Cuts short a longer pause after a failure, and gives a job that was set aside one more attempt. */
    public void retryFailuresOlderThan(Duration age) {
        sql.run("""
                update scan_job set state = 'queued', attempts = least(attempts, 4), not_before = now()
                where failed_at < now() - make_interval(secs => ?) and state <> 'done'
                    and (state = 'failed' or (state = 'queued' and error is not null and not_before > now()))
                """, age);
    }

    /** The scans of a package's releases that are not done, by version. */
    public Map<String, Job> unfinished(PackageName name) {
        return sql
                .list("select * from scan_job where package = ? and not drift and state <> 'done'", Job::read, name)
                .stream()
                .collect(toMap(job -> job.release().version(), Function.identity()));
    }

    public Optional<Job> find(PackageRef release) {
        return sql.first(
                "select * from scan_job where package = ? and version = ? and not drift",
                Job::read,
                release.name(),
                release.version());
    }

    /** Those that were set aside come first. */
    public List<Job> unfinished() {
        return sql.list(
                "select * from scan_job where state not in ('done', 'cancelled') order by state <> 'failed', priority, id limit 1000",
                Job::read);
    }

    public List<Long> submissions() {
        return sql.list("select id from scan_result order by id limit 100", row -> row.getLong("id"));
    }

    /** Takes a result out and ends its job. Empty if another process has. To be called in a transaction. */
    public Optional<Submission> take(long id) {
        return sql.first("""
                with taken as (delete from scan_result where id = ? returning *),
                ended as (update scan_job set state = 'done', lease = null from taken where scan_job.lease = taken.lease)
                select scan_job.*, taken.document from taken join scan_job on scan_job.id = taken.job
                """, row -> new Submission(id, Job.read(row), row.getString("document")), id);
    }

    /** Drops a result that cannot be used, and counts that against its job. */
    public void reject(long id, String error) {
        sql.run("""
                with taken as (delete from scan_result where id = ? returning lease)
                update scan_job
                set state = case when attempts >= 5 then 'failed' else 'queued' end, lease = null, error = ?,
                    not_before = now() + make_interval(secs => 5 * power(4, attempts - 1))
                from taken where scan_job.lease = taken.lease
                """, id, error);
    }
}
