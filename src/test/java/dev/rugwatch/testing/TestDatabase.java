package dev.rugwatch.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rugwatch.store.DataFolder;
import dev.rugwatch.store.Database;
import dev.rugwatch.store.WorkerRole;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.flywaydb.core.Flyway;

/** A real PostgreSQL with Rugwatch's schema, for tests that share it between processes or go at it directly. */
public final class TestDatabase implements AutoCloseable {
    public static final String WORKER_PASSWORD = "it's a $$ ${pass} \\$word";

    public final Database owner;
    private final DataFolder folder;

    public TestDatabase(Path path) {
        folder = DataFolder.open(path);
        owner = folder.startPostgres();
    }

    /** With a clock that {@link #advance} moves, since queues and leases go by the database's time. */
    public TestDatabase migrated() throws SQLException {
        execute(owner, """
        create schema clock;
        create table clock.ahead as select interval '0' as by;
        alter function pg_catalog.now() rename to real_now;
        create function pg_catalog.now() returns timestamptz stable security definer
            return pg_catalog.real_now() + (select by from clock.ahead)
        """);
        Flyway.configure()
                .dataSource(owner.dataSource())
                .locations("classpath:migrations")
                .load()
                .migrate();
        WorkerRole.ensure(owner.dataSource(), WORKER_PASSWORD);
        return this;
    }

    public void advance(Duration time) throws SQLException {
        execute(owner, "update clock.ahead set by = by + interval '" + time + "'");
    }

    public Database asWorker() {
        return new Database(owner.jdbcUrl(), WorkerRole.NAME, WORKER_PASSWORD);
    }

    /** As `RUGWATCH_DB_URL` takes it. */
    public static String url(Database database) {
        return database.jdbcUrl()
                .replace(
                        "jdbc:postgresql://",
                        "postgresql://" + database.user() + ":"
                                + URLEncoder.encode(database.password(), UTF_8).replace("+", "%20") + "@");
    }

    public static void execute(Database database, String sql) throws SQLException {
        try (Connection connection = database.dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** The first column of the first row. */
    public static String value(Database database, String query) {
        try (Connection connection = database.dataSource().getConnection();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            return row.next() ? row.getString(1) : null;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() throws IOException {
        folder.close();
    }
}
