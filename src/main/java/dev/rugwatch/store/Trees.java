package dev.rugwatch.store;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.RugwatchException;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.sql.DataSource;

/** The trees and archives that the gate serves. They are all here, so it needs neither a registry nor a worker. */
@Singleton
public class Trees {
    public static final int PART_BYTES = 256 << 10;

    public record Failure(@JsonProperty("package") PackageRef release, int attempts, String error) {}

    public enum State {
        WANTED,
        /** It is tried again. */
        FAILED,
        STORED
    }

    private final Sql sql;

    public Trees(DataSource database) {
        sql = new Sql(database);
    }

    /** Asks for the best tree of each cleared release, if the package has a gate. */
    static void want(Sql sql, PackageName name) {
        sql.run("""
                insert into gate_tree (manifest, name)
                select trees[1], name from clearance join watch using (name)
                where name = ? and explicit and trees <> '{}' and not exists (select from gate_tree where manifest = trees[1])
                order by released_at on conflict do nothing
                """, name);
    }

    /** Takes the manifest of a wanted tree, the newest first, so that no other process fetches it for a while. */
    public Optional<String> claim() {
        return sql.first("""
                update gate_tree set not_before = now() + interval '1 minute' where manifest = (
                    select manifest from gate_tree where document is null and not_before <= now()
                    order by attempts, id desc limit 1 for update skip locked)
                returning manifest
                """, row -> row.getString(1));
    }

    /** Tries again after a pause that doubles from five seconds to an hour. Returns whether the error is a new one. */
    public boolean fail(String manifest, String error) {
        return sql.first("""
                update gate_tree set error = ?, attempts = earlier.attempts + 1,
                    not_before = now() + make_interval(secs => least(5 * power(2, least(earlier.attempts, 10)), 3600))
                from gate_tree earlier where gate_tree.manifest = ? and earlier.manifest = gate_tree.manifest
                returning earlier.error is distinct from gate_tree.error
                """, row -> row.getBoolean(1), error, manifest).orElse(false);
    }

    /** @param archives by digest */
    public void store(String manifest, Map<String, Path> archives, Set<PackageName> dependencies, String document) {
        // First, so that an archive which is found to be here is not dropped a moment later.
        sql.run(
                "update gate_tree set digests = ? from (select from gate where name = 'archives' for update) locked where manifest = ?",
                archives.keySet(),
                manifest);
        archives.forEach(this::storeArchive);
        sql.run(
                "insert into dependency (name) select unnest(?::text[]) order by 1 on conflict do nothing",
                dependencies);
        sql.run(
                "update gate_tree set document = ?, packages = ?, error = null where manifest = ?",
                document,
                dependencies,
                manifest);
    }

    private void storeArchive(String digest, Path archive) {
        int stored = sql.first("select count(*) from gate_archive where digest = ?", row -> row.getInt(1), digest)
                .orElse(0);
        try (InputStream in = Files.newInputStream(archive)) {
            long size = Files.size(archive);
            in.skipNBytes(Math.min(size, (long) stored * PART_BYTES));
            for (int part = stored; (long) part * PART_BYTES < size; part++) {
                sql.run(
                        "insert into gate_archive values (?, ?, ?) on conflict do nothing",
                        digest,
                        part,
                        in.readNBytes(PART_BYTES));
            }
        } catch (IOException e) {
            throw new RugwatchException("cannot keep an archive", e);
        }
    }

    public Optional<byte[]> part(String digest, int part) {
        return sql.first(
                "select content from gate_archive where digest = ? and part = ?", row -> row.getBytes(1), digest, part);
    }

    public Optional<String> document(String manifest) {
        return sql.first("select document from gate_tree where manifest = ?", row -> row.getString(1), manifest);
    }

    /** By manifest. */
    public Map<String, State> states(PackageName name) {
        return sql
                .list(
                        "select manifest, document is not null, error is not null from gate_tree where name = ?",
                        row -> Map.entry(
                                row.getString(1),
                                row.getBoolean(2) ? State.STORED : row.getBoolean(3) ? State.FAILED : State.WANTED),
                        name)
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public List<Failure> failures() {
        return sql.list(
                """
                select manifest.name, version, attempts, error from gate_tree join manifest on manifest.id = gate_tree.manifest
                where gate_tree.document is null and error is not null order by gate_tree.id desc limit 1000
                """,
                row -> new Failure(
                        PackageName.parse(row.getString(1)).at(row.getString(2)), row.getInt(3), row.getString(4)));
    }

    /** Drops the trees that no gate may offer, and then whatever no tree has. */
    @Transactional
    public void dropUnoffered() {
        sql.run("select from gate where name in ('publishing', 'archives') order by name for update");
        sql.run("""
                delete from gate_tree where not exists (
                    select from clearance join watch using (name) where name = gate_tree.name and explicit and manifest = any(trees))
                """);
        sql.run("""
                delete from gate_archive
                where not exists (select from (select unnest(digests) as digest from gate_tree) used where used.digest = gate_archive.digest)
                """);
        sql.run("""
                delete from dependency
                where not exists (select from (select unnest(packages) as name from gate_tree) used where used.name = dependency.name)
                """);
    }
}
