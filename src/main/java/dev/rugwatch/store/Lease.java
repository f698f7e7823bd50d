package dev.rugwatch.store;

import static java.util.stream.Collectors.toMap;

import dev.rugwatch.fact.Manifest;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.RugwatchException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A worker's hold on one job, and all that it may do with the database. Once it lapses, another worker takes over. */
public final class Lease {
    public record Stored(String id, String version, boolean started) {}

    private final Sql sql;
    private final Job job;
    private final UUID token;

    private Lease(Sql sql, Job job, UUID token) {
        this.sql = sql;
        this.job = job;
        this.token = token;
    }

    public static Optional<Lease> claim(DataSource database, boolean urgentOnly) {
        Sql sql = new Sql(database);
        return sql.first(
                "select * from worker.claim_job(?)",
                row -> new Lease(sql, Job.read(row), row.getObject("lease", UUID.class)),
                urgentOnly);
    }

    public Job job() {
        return job;
    }

    private boolean call(String function, @Nullable Object... parameters) {
        return sql.first(function, row -> row.getBoolean(1), parameters).orElse(false);
    }

    /** False once the job has been cancelled, has run out of time or has passed to another worker. */
    public boolean renew() {
        return call("select worker.renew_lease(?)", token);
    }

    /** False if the job has passed to another worker, whose result then counts. */
    public boolean submit(ScanResult result) {
        String document = Json.canonical(result);
        return Outages.outwait(() -> call("select worker.submit_result(?, ?)", token, document));
    }

    public void fail(String error) {
        Outages.outwait(() -> call("select worker.fail_job(?, ?)", token, error));
    }

    /** Gives the job back without counting the attempt. */
    public void handBack(Duration pause) {
        call("select worker.hand_back(?, ?)", token, pause);
    }

    /** The manifest that each version of the package is judged by. */
    public Map<String, Stored> manifests() {
        return Outages.outwait(() -> sql.list(
                        "select * from worker.manifests(?)",
                        row -> new Stored(row.getString("id"), row.getString("version"), row.getBoolean("started")),
                        token))
                .stream()
                .collect(toMap(Stored::version, Function.identity()));
    }

    public Manifest manifest(String id) {
        return Outages.outwait(() -> sql.first("select worker.manifest(?, ?)", row -> row.getString(1), token, id))
                .map(document -> Json.read(document, Manifest.class))
                .orElseThrow(() -> new RugwatchException("the lease on " + job.release() + " has lapsed"));
    }

    /** @param digest null for the last one that was kept */
    public Optional<byte[]> artifact(String version, @Nullable String digest) {
        return Outages.outwait(
                () -> sql.first("select worker.artifact(?, ?, ?)", row -> row.getBytes(1), token, version, digest));
    }

    public void keepArtifact(Path archive) {
        Artifacts.contentOf(archive)
                .ifPresent(content -> Outages.outwait(() -> call("select worker.keep_artifact(?, ?)", token, content)));
    }
}
