package dev.rugwatch.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.rugwatch.compare.InParallel;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The queue on the real, embedded PostgreSQL, with workers on their own role. */
@Tag("machine")
class JobQueueTest {
    private static final PackageRef RELEASE = PackageRef.parse("name@1.0.0");

    private static TestDatabase database;
    private static JobQueue queue;

    @BeforeAll
    static void start(@TempDir Path path) throws SQLException {
        database = new TestDatabase(path).migrated();
        queue = new JobQueue(database.owner.dataSource());
    }

    @AfterAll
    static void stop() throws IOException {
        database.close();
    }

    @BeforeEach
    void empty() throws SQLException {
        TestDatabase.execute(database.owner, "truncate package, manifest, artifact, source cascade");
    }

    private static void letTimePass() throws SQLException {
        database.advance(Duration.ofHours(1));
    }

    private static void add(String release, Job.Priority priority) {
        add(PackageRef.parse(release), "digest", null, priority);
    }

    private static boolean add(PackageRef release, String digest, String baseline, Job.Priority priority) {
        return !queue.add(
                        release.name(),
                        List.of(new JobQueue.Wanted(release.version(), digest, baseline, false)),
                        priority)
                .isEmpty();
    }

    private static Optional<Lease> claim() {
        return Lease.claim(database.asWorker().dataSource(), false);
    }

    /** Does every job, and returns the order. */
    private static List<String> drain() {
        List<String> order = new ArrayList<>();
        for (Optional<Lease> lease = claim(); lease.isPresent(); lease = claim()) {
            order.add(lease.get().job().release().toString().replace("npm:", ""));
            lease.get().submit(ScanResult.NOTHING_MOVED);
            queue.submissions().forEach(queue::take);
        }
        return order;
    }

    @Test
    void aJobThatWasSetAsideGetsOneMoreTryWhenItsTimeHasCome() throws SQLException {
        add("name@1.0.0", Job.Priority.RELEASE);
        for (int attempt = 0; attempt < 5; attempt++) {
            claim().orElseThrow().fail("no engine");
            letTimePass();
        }

        queue.retryFailuresOlderThan(Duration.ofHours(6));
        Optional<Lease> early = claim();
        database.advance(Duration.ofHours(6));
        queue.retryFailuresOlderThan(Duration.ofHours(6));
        claim().orElseThrow().fail("still no engine");

        assertThat(early).isEmpty();
        assertThat(queue.find(RELEASE).orElseThrow().state()).isEqualTo(Job.State.FAILED);
    }

    @Test
    void aWorkerHearsOfANewJobAlsoAfterItsConnectionWasCut() throws SQLException {
        try (ChangeListener notices = new ChangeListener(database.asWorker().dataSource())) {
            Awaitility.await().until(() -> notices.count() == 1);
            TestDatabase.execute(
                    database.owner,
                    "select pg_terminate_backend(pid) from pg_stat_activity where query = 'listen rugwatch'");
            Awaitility.await().until(() -> notices.count() == 2);

            add("name@1.0.0", Job.Priority.RELEASE);
            notices.awaitChange(2, Duration.ofMinutes(1));

            assertThat(notices.count()).isEqualTo(3);
        }
    }

    @Test
    void theDatabaseWantsItsPassword() {
        assertThatThrownBy(new Database(database.owner.jdbcUrl(), database.owner.user(), "wrong")::requireReachable)
                .hasMessageContaining("password authentication failed");
    }

    @Test
    void competingWorkersGetEachJobOnceAndOneOfAPackageAtATime() {
        IntStream.range(0, 40).forEach(index -> add("name" + index / 2 + "@1.0." + index % 2, Job.Priority.RELEASE));

        List<List<Lease>> claims = InParallel.map(
                List.of(1, 2, 3, 4, 5, 6),
                6,
                _ -> Stream.generate(JobQueueTest::claim)
                        .takeWhile(Optional::isPresent)
                        .map(Optional::get)
                        .toList());

        assertThat(claims.stream()
                        .flatMap(List::stream)
                        .map(lease -> lease.job().release()))
                .hasSize(20)
                .doesNotHaveDuplicates()
                .allMatch(release -> release.version().equals("1.0.0"));
    }

    @Test
    void requestsAndNewReleasesGoFirstAndANoisyPackageGoesLast() {
        add("old@1.0.0", Job.Priority.BACKFILL);
        IntStream.range(0, 12).forEach(patch -> add("noisy@1.0." + patch, Job.Priority.RELEASE));
        add("calm@1.0.0", Job.Priority.RELEASE);
        add("asked@1.0.0", Job.Priority.BACKFILL);
        queue.hurry(PackageRef.parse("asked@1.0.0"));

        assertThat(drain())
                .startsWith("asked@1.0.0", "noisy@1.0.0", "calm@1.0.0", "noisy@1.0.1")
                .endsWith("noisy@1.0.9", "old@1.0.0", "noisy@1.0.10", "noisy@1.0.11");
    }

    @Test
    void aLapsedLeasePassesToAnotherWorkerWhoseResultAloneCounts() throws SQLException {
        add("name@1.0.0", Job.Priority.RELEASE);
        Lease first = claim().orElseThrow();
        database.advance(Duration.ofMinutes(1));
        assertThat(first.renew()).isTrue();
        assertThat(claim()).isEmpty();
        letTimePass();

        Lease second = claim().orElseThrow();

        assertThat(List.of(first.submit(ScanResult.NOTHING_MOVED), second.submit(ScanResult.NOTHING_MOVED)))
                .containsExactly(false, true);
        assertThat(queue.submissions()).hasSize(1);
    }

    @Test
    void aJobThatKeepsFailingIsSetAsideAndIsNoBaseline() throws SQLException {
        add("name@1.0.0", Job.Priority.RELEASE);
        claim().orElseThrow().handBack(Duration.ZERO);
        claim().orElseThrow().fail("no engine");
        add(PackageRef.parse("name@1.0.1"), "digest", "1.0.0", Job.Priority.REQUESTED);
        assertThat(claim()).isEmpty();
        for (int attempt = 2; attempt <= 5; attempt++) {
            letTimePass();
            claim().orElseThrow().fail("no engine");
        }
        TestDatabase.execute(database.owner, """
                insert into manifest values ('id', 'npm:name', '0.9.0', '', true, 0, now(), '{}');
                insert into assessment (name, version, manifest_id, verdict, held, withdrawn, document) values ('npm:name', '0.9.0', 'id', 'baseline', false, false, '{}')
                """);

        Lease next = claim().orElseThrow();
        next.submit(ScanResult.NOTHING_MOVED);
        queue.submissions().forEach(queue::take);

        assertThat(next.job())
                .extracting(job -> job.release().version(), Job::baseline)
                .containsExactly("1.0.1", null);
        assertThat(queue.unfinished())
                .extracting(Job::state, Job::error)
                .containsExactly(tuple(Job.State.FAILED, "no engine"));
        queue.retry(RELEASE);
        assertThat(drain()).containsExactly("name@1.0.0");
    }

    @Test
    void onlyOtherContentQueuesAReleaseAgain() {
        add("name@1.0.0", Job.Priority.RELEASE);
        drain();

        assertThat(Stream.of("digest", "other").map(digest -> add(RELEASE, digest, null, Job.Priority.RELEASE)))
                .containsExactly(false, true);
    }

    @Test
    void renewingALeaseDoesNotOutlastTheLimitOnAJob() throws SQLException {
        add("name@1.0.0", Job.Priority.RELEASE);
        Lease lease = claim().orElseThrow();
        List<Boolean> renewed = new ArrayList<>();
        for (int round = 0; round < 3; round++) {
            database.advance(Duration.ofMinutes(14));
            renewed.add(lease.renew());
        }

        assertThat(renewed).containsExactly(true, true, false);
        assertThat(lease.submit(ScanResult.NOTHING_MOVED)).isFalse();
        assertThat(queue.find(RELEASE).orElseThrow().state()).isEqualTo(Job.State.FAILED);
    }

    @Test
    void aCancelledJobComesBackForARequestAndNotForAPollOrWithTime() throws SQLException {
        add("name@1.0.0", Job.Priority.RELEASE);
        Lease lease = claim().orElseThrow();

        queue.cancel(RELEASE.name(), null);
        add("name@1.0.0", Job.Priority.RELEASE);
        letTimePass();
        queue.retryFailuresOlderThan(Duration.ofMinutes(1));

        assertThat(lease.submit(ScanResult.NOTHING_MOVED)).isFalse();
        assertThat(claim()).isEmpty();
        add("name@1.0.0", Job.Priority.REQUESTED);
        assertThat(drain()).containsExactly("name@1.0.0");
    }

    @Test
    void aWorkerCanTouchNoTable() {
        List<String> tables = new Sql(database.owner.dataSource())
                .list("select tablename from pg_tables where schemaname = 'public'", row -> row.getString(1));

        assertThat(tables).contains("feed_item", "signing_key", "subscription").allSatisfy(table -> {
            assertThatThrownBy(() -> TestDatabase.execute(database.asWorker(), "select from " + table))
                    .hasMessageContaining("permission denied");
            assertThatThrownBy(
                            () -> TestDatabase.execute(database.asWorker(), "insert into " + table + " default values"))
                    .hasMessageContaining("permission denied");
        });
        assertThat(List.of(database.asWorker(), database.owner))
                .extracting(login -> WorkerRole.exceededBy(login.dataSource()))
                .containsExactly(false, true);
    }

    @Test
    void aLeaseReadsOnlyItsOwnPackage() throws SQLException {
        TestDatabase.execute(database.owner, """
                insert into manifest values ('theirs', 'npm:other', '1.0.0', '', true, 0, now(), '{}'), ('ours', 'npm:name', '0.9.0', '', true, 0, now(), '{}');
                insert into artifact (digest, name, version, content) values ('', 'npm:other', '1.0.0', 'x')
                """);
        add("name@1.0.0", Job.Priority.RELEASE);
        Lease lease = claim().orElseThrow();

        assertThat(lease.manifests()).containsOnlyKeys("0.9.0");
        assertThatThrownBy(() -> lease.manifest("theirs")).isInstanceOf(RugwatchException.class);
        assertThat(lease.artifact("1.0.0", null)).isEmpty();
    }

    @Test
    void aBudgetIsSharedAndAPauseEmptiesIt() {
        Sources sources = new Sources(database.owner.dataSource());

        assertThat(InParallel.map(List.of(1, 2, 3, 4), 4, _ -> sources.spend("npm", 4, 10, 0)).stream()
                        .mapToInt(Integer::intValue)
                        .sum())
                .isEqualTo(10);
        sources.pause("pypi", Duration.ofHours(1));
        assertThat(sources.spend("pypi", 1, 10, 1)).isZero();
    }
}
