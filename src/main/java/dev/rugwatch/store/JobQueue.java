package dev.rugwatch.store;

import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.RugwatchException;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Scans waiting to be done. A worker holds a lease on its job; once the lease lapses, another takes over. */
@Singleton
public final class JobQueue {
    public static final int MOST_ATTEMPTS = 5;
    private static final int LEASE_SECONDS = 30;

    private final DataSource database;

    public JobQueue(DataSource database) {
        this.database = database;
    }

    /** Does nothing for a release that is known, unless it has been published again with other content. */
    public void add(PackageRef release, String integrity, @Nullable String baseline, boolean asReleased) {
        query("""
                insert into scan_job (package, version, integrity, baseline, as_released) values (?, ?, ?, ?, ?)
                on conflict (package, version) do update
                set integrity = excluded.integrity, as_released = false, state = 'queued', attempts = 0, not_before = now()
                where scan_job.integrity <> excluded.integrity
                returning *
                """, release.name().toString(), release.version(), integrity, baseline, asReleased);
    }

    /** A package's jobs are handed out in order, because each is the baseline of the next. */
    public Optional<Job> claim(String worker) {
        query("""
                update scan_job set state = 'failed', error = 'its worker kept disappearing'
                where state = 'running' and not_before < now() and attempts >= ? returning *
                """, MOST_ATTEMPTS);
        return query("""
                update scan_job
                set state = 'running', worker = ?, attempts = attempts + 1, not_before = now() + make_interval(secs => ?)
                where id = (
                    select id from scan_job job
                    where state in ('queued', 'running') and not_before <= now()
                      and not exists (
                          select from scan_job earlier
                          where earlier.package = job.package and earlier.id < job.id
                            and earlier.state in ('queued', 'running'))
                    order by id limit 1
                    for update skip locked)
                returning *
                """, worker, LEASE_SECONDS).stream().findFirst();
    }

    public void renew(long job, String worker) {
        query(
                "update scan_job set not_before = now() + make_interval(secs => ?) where id = ? and worker = ? and state = 'running' returning *",
                LEASE_SECONDS,
                job,
                worker);
    }

    /** False if the job has passed to another worker, whose result then counts. */
    public boolean complete(long job, String worker) {
        return !query(
                        "update scan_job set state = 'done', error = null where id = ? and worker = ? and state = 'running' returning *",
                        job,
                        worker)
                .isEmpty();
    }

    /** Tries again after a pause that grows, and sets the job aside after the last attempt. */
    public void fail(long job, String worker, String error) {
        query("""
                update scan_job
                set state = case when attempts >= ? then 'failed' else 'queued' end, error = ?,
                    not_before = now() + make_interval(secs => 5 * power(4, attempts - 1))
                where id = ? and worker = ? and state = 'running' returning *
                """, MOST_ATTEMPTS, PlainText.storable(error), job, worker);
    }

    /** For a worker that is stopping: the job was not at fault. */
    public void handBack(String worker) {
        query(
                "update scan_job set state = 'queued', attempts = attempts - 1, not_before = now() where worker = ? and state = 'running' returning *",
                worker);
    }

    /** Gives a job that was set aside a fresh start. */
    public void retry(PackageRef release) {
        query(
                "update scan_job set state = 'queued', attempts = 0, not_before = now() where package = ? and version = ? and state = 'failed' returning *",
                release.name().toString(),
                release.version());
    }

    public Optional<Job> find(PackageRef release) {
        return query(
                        "select * from scan_job where package = ? and version = ?",
                        release.name().toString(),
                        release.version())
                .stream()
                .findFirst();
    }

    public List<Job> unfinished() {
        return query("select * from scan_job where state <> 'done' order by id limit 1000");
    }

    private List<Job> query(String sql, @Nullable Object... parameters) {
        try (Connection connection = database.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int index = 0; index < parameters.length; index++) {
                statement.setObject(index + 1, parameters[index]);
            }
            List<Job> jobs = new ArrayList<>();
            try (ResultSet row = statement.executeQuery()) {
                while (row.next()) {
                    jobs.add(new Job(
                            row.getLong("id"),
                            PackageName.parse(row.getString("package")).at(row.getString("version")),
                            row.getString("baseline"),
                            row.getBoolean("as_released"),
                            Job.State.valueOf(row.getString("state").toUpperCase(Locale.ROOT)),
                            row.getInt("attempts"),
                            row.getString("error")));
                }
            }
            return jobs;
        } catch (SQLException e) {
            throw new RugwatchException("cannot use the job queue", e);
        }
    }
}
