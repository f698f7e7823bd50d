package dev.rugwatch.store;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The current assessment of each release, and the holds on alerts. */
@Singleton
public final class Assessments {

    private final Sql sql;

    Assessments(DataSource database) {
        sql = new Sql(database);
    }

    /** Held until the transaction ends. Cursors must become visible in order, or a reader could step over a late one. */
    public void lockForPublishing() {
        sql.run("select from gate where name = 'publishing' for update");
    }

    private static Assessment read(ResultSet row) throws SQLException {
        return Json.read(row.getString("document"), Assessment.class);
    }

    public Optional<Assessment> find(PackageRef release) {
        return sql.first(
                "select document from assessment where name = ? and version = ?",
                Assessments::read,
                release.name(),
                release.version());
    }

    public List<Assessment> of(PackageName name) {
        return sql.list("select document from assessment where name = ?", Assessments::read, name);
    }

    /** Each assessed version, with whether it is withdrawn. */
    public Map<String, Boolean> versions(PackageName name) {
        return sql
                .list(
                        "select version, withdrawn from assessment where name = ?",
                        row -> Map.entry(row.getString(1), row.getBoolean(2)),
                        name)
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** By the id of each. */
    public SortedMap<Long, Assessment> held() {
        return sql
                .list("select id, document from assessment where held", row -> Map.entry(row.getLong("id"), read(row)))
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, (one, _) -> one, TreeMap::new));
    }

    /** @param revisitAt when time alone will change it */
    public void put(Assessment assessment, @Nullable Instant revisitAt) {
        sql.run(
                """
                insert into assessment (name, version, manifest_id, verdict, held, withdrawn, revisit_at, document)
                values (?, ?, ?, ?, ?, ?, ?, ?)
                on conflict (name, version) do update
                set (manifest_id, verdict, held, withdrawn, revisit_at, document) = (excluded.manifest_id, excluded.verdict,
                    excluded.held, excluded.withdrawn, excluded.revisit_at, excluded.document)
                """,
                assessment.release().name(),
                assessment.release().version(),
                assessment.scans().currentId(),
                assessment.effective().verdict(),
                assessment.held(),
                assessment.withdrawn(),
                revisitAt,
                Json.canonical(assessment));
    }

    public List<PackageName> due() {
        return sql.list(
                "select distinct name from assessment where revisit_at <= now()",
                row -> PackageName.parse(row.getString(1)));
    }

    public List<PackageName> packages() {
        return sql.list("select name from package order by name", row -> PackageName.parse(row.getString(1)));
    }

    /** Those whose name has this in it, the shortest first. */
    public List<PackageName> packagesContaining(String part, int most) {
        return sql.list(
                "select name from package where strpos(lower(split_part(name, ':', 2)), lower(?)) > 0 order by length(name), name limit ?",
                row -> PackageName.parse(row.getString(1)),
                part,
                most);
    }

    public boolean knows(PackageName name) {
        return sql.run("select from package where name = ?", name);
    }

    public Optional<String> lastQuiet(PackageName name) {
        return sql.first("select last_quiet from package where name = ?", row -> row.getString(1), name);
    }

    public void setLastQuiet(PackageName name, @Nullable String version) {
        sql.run("update package set last_quiet = ? where name = ?", version, name);
    }

    /** When an alert may be shown. The first time that it is asked about, that is set to the time given. */
    public Instant holdOf(PackageName name, String finding, Instant otherwise) {
        return sql.first("""
                insert into hold (name, finding, until) values (?, ?, ?)
                on conflict (name, finding) do update set until = hold.until returning until
                """, row -> requireNonNull(Sql.instant(row, "until")), name, finding, otherwise)
                .orElseThrow();
    }

    public void endHold(PackageName name, String finding) {
        sql.run("update hold set until = 'epoch' where name = ? and finding = ?", name, finding);
    }
}
