package dev.rugwatch.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The queue on the real, embedded PostgreSQL. */
class JobQueueTest {
    private static final PackageRef RELEASE = PackageRef.parse("name@1.0.0");
    private static DataFolder folder;
    private static Database database;
    private static JobQueue queue;

    @BeforeAll
    static void start(@TempDir Path path) {
        folder = DataFolder.open(path);
        database = folder.startPostgres();
        Flyway.configure()
                .dataSource(database.dataSource())
                .locations("classpath:migrations")
                .load()
                .migrate();
        queue = new JobQueue(database.dataSource());
    }

    @AfterAll
    static void stop() throws IOException {
        folder.close();
    }

    @BeforeEach
    void empty() throws SQLException {
        execute("truncate scan_job");
    }

    private static void execute(String sql) throws SQLException {
        try (Connection connection = database.dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static void letAnHourPass() throws SQLException {
        execute("update scan_job set not_before = not_before - interval '1 hour'");
    }

    @Test
    void theDatabaseWantsItsPassword() {
        assertThatThrownBy(new Database(database.jdbcUrl(), database.user(), "wrong")::requireReachable)
                .hasMessageContaining("password authentication failed");
    }

    @Test
    void competingWorkersGetEachJobOnce() {
        IntStream.range(0, 40)
                .forEach(index -> queue.add(PackageName.npm("name" + index).at("1.0.0"), "digest", null, false));
        try (ExecutorService workers = Executors.newFixedThreadPool(6)) {
            List<CompletableFuture<List<Long>>> claims = IntStream.range(0, 6)
                    .mapToObj(worker -> CompletableFuture.supplyAsync(
                            () -> Stream.generate(() -> queue.claim("worker" + worker))
                                    .takeWhile(Optional::isPresent)
                                    .map(job -> job.get().id())
                                    .toList(),
                            workers))
                    .toList();

            assertThat(claims.stream().flatMap(claimed -> claimed.join().stream()))
                    .hasSize(40)
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void anAbandonedJobPassesToAnotherWorkerAndOnlyThatOneCanFinishIt() throws SQLException {
        queue.add(RELEASE, "digest", null, false);
        Job job = queue.claim("first").orElseThrow();
        letAnHourPass();
        queue.renew(job.id(), "first");
        assertThat(queue.claim("second")).isEmpty();

        letAnHourPass();

        assertThat(queue.claim("second")).map(Job::id).contains(job.id());
        assertThat(queue.complete(job.id(), "first")).isFalse();
        assertThat(queue.complete(job.id(), "second")).isTrue();
    }

    @Test
    void aFinishedReleaseIsQueuedAgainOnlyIfItsContentChanged() {
        queue.add(RELEASE, "digest", null, false);
        queue.complete(queue.claim("worker").orElseThrow().id(), "worker");

        queue.add(RELEASE, "digest", null, false);
        assertThat(queue.claim("worker")).isEmpty();
        queue.add(RELEASE, "another digest", null, false);
        assertThat(queue.claim("worker")).map(Job::release).contains(RELEASE);
    }

    @Test
    void aFailingJobIsRetriedLaterAndThenSetAsideSoThatTheNextReleaseCanRun() throws SQLException {
        queue.add(RELEASE, "digest", null, false);
        queue.add(RELEASE.name().at("1.0.1"), "digest", "1.0.0", false);
        for (int attempt = 1; attempt <= JobQueue.MOST_ATTEMPTS; attempt++) {
            letAnHourPass();
            Job job = queue.claim("worker").orElseThrow();
            assertThat(job.release()).isEqualTo(RELEASE);
            assertThat(queue.claim("other")).isEmpty();
            queue.fail(job.id(), "worker", "the registry is down");
        }

        assertThat(queue.find(RELEASE).orElseThrow())
                .extracting(Job::state, Job::error)
                .containsExactly(Job.State.FAILED, "the registry is down");
        assertThat(queue.claim("worker")).map(Job::baseline).contains("1.0.0");
    }
}
