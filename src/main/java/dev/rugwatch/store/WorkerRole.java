package dev.rugwatch.store;

import javax.sql.DataSource;

/** The database role of workers, which run hostile code. It may call the functions in the schema `worker` and nothing else. */
public final class WorkerRole {
    public static final String NAME = "rugwatch_worker";

    private WorkerRole() {}

    public static void ensure(DataSource database, String password) {
        Sql sql = new Sql(database);
        String login = sql.first(
                        "select format('alter role %I login password %L', ?::text, ?::text)",
                        row -> row.getString(1), NAME, password)
                .orElseThrow();
        // One transaction under a lock, since several processes may start at once.
        sql.run(sql.first("select format('do %L', ?::text)", row -> row.getString(1), """
                begin
                    perform from gate where name = 'roles' for update;
                    if not exists (select from pg_roles where rolname = '%1$s') then
                        create role %1$s;
                    end if;
                    %2$s;
                    grant usage on schema worker to %1$s;
                    grant execute on all functions in schema worker to %1$s;
                end
                """.formatted(NAME, login))
                .orElseThrow());
    }

    /** Whether this connection could do more than a worker should. */
    public static boolean exceededBy(DataSource database) {
        return new Sql(database).run("select from information_schema.tables where table_name = 'signing_key'");
    }
}
