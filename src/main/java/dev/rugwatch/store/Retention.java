package dev.rugwatch.store;

import dev.rugwatch.fact.Manifest;
import dev.rugwatch.model.Json;
import jakarta.inject.Singleton;
import java.time.Duration;
import javax.sql.DataSource;

/** Drops old archives and evidence of the releases that nothing will be measured against and no one need look into. */
@Singleton
public final class Retention {
    /** Of the row `old`: it was quiet, is neither the newest nor the last quiet release, and has no scan to come. */
    private static final String SETTLED = """
            exists (
                select from assessment join package using (name)
                where (assessment.name, assessment.version) = (old.name, old.version)
                    and verdict in ('unchanged', 'baseline', 'changed') and not withdrawn
                    and assessment.version is distinct from last_quiet
                    and exists (select from assessment later where later.name = old.name and later.id > assessment.id))
            and not exists (
                select from scan_job where (package, version) = (old.name, old.version) and state <> 'done')
            """;

    private final Sql sql;

    public Retention(DataSource database) {
        sql = new Sql(database);
    }

    public void dropArchivesOlderThan(Duration age) {
        sql.run("delete from artifact old where kept_at < now() - make_interval(secs => ?) and " + SETTLED, age);
    }

    /** A thousand manifests at a time. */
    public void dropEvidenceOlderThan(Duration age) {
        for (String id : sql.list(
                "select id from manifest old where not evidence_expired and scanned_at < now() - make_interval(secs => ?) and "
                        + SETTLED + " limit 1000",
                row -> row.getString(1),
                age)) {
            sql.first(
                            "select document from manifest where id = ?",
                            row -> Json.read(row.getString(1), Manifest.class),
                            id)
                    .ifPresent(manifest -> sql.run(
                            "update manifest set document = ?, evidence_expired = true where id = ?",
                            Json.canonical(manifest.withEvidenceExpired()),
                            id));
        }
    }
}
