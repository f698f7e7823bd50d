package dev.rugwatch.store;

import jakarta.inject.Singleton;
import java.time.Duration;
import javax.sql.DataSource;

/** The one row that all processes share. */
@Singleton
public final class ServiceState {
    private final Sql sql;

    public ServiceState(DataSource database) {
        sql = new Sql(database);
    }

    public void setJobLimit(Duration limit) {
        sql.run("update service set job_limit = make_interval(secs => ?)", limit);
    }

    /** Throws if the database is down, full or read-only. */
    public void tryWriting() {
        sql.run("update service set checked_at = now()");
    }
}
