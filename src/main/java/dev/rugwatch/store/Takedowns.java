package dev.rugwatch.store;

import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.Takedown;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The packages that have been taken down, and whose subscribers have heard of it. */
@Singleton
public final class Takedowns {
    /** Each server with each takedown that touches it. The manifest is null where it is the server's own. */
    private static final String TOUCHED = """
            select name as server, name, reason, null as manifest from takedown
            union all
            select gate_tree.name, takedown.name, reason, manifest from takedown join gate_tree
                on takedown.name = any(packages) and takedown.name <> gate_tree.name
            """;

    /** @param manifest the scan whose tree has the package; null for every release */
    public record Reach(Takedown takedown, @Nullable String manifest) {
        public boolean covers(@Nullable String scan) {
            return manifest == null || manifest.equals(scan);
        }
    }

    /** @param release the newest that it touches, and not a held one if there is another */
    public record Notice(PackageRef release, Takedown takedown) {}

    private final Sql sql;

    Takedowns(DataSource database) {
        sql = new Sql(database);
    }

    public void begin(Takedown takedown) {
        sql.run("insert into takedown values (?, ?) on conflict do nothing", takedown.name(), takedown.reason());
    }

    public void end(PackageName name) {
        sql.run("delete from takedown where name = ?", name);
    }

    public List<Reach> touching(PackageName server) {
        return sql.list(
                "select * from (" + TOUCHED + ") touched where server = ?",
                row -> new Reach(takedown(row), row.getString("manifest")),
                server);
    }

    private static Takedown takedown(ResultSet row) throws SQLException {
        return new Takedown(PackageName.parse(row.getString("name")), row.getString("reason"));
    }

    /** Takes those that have not been announced, once each. To be called in a transaction. */
    public List<Notice> claimNew() {
        return sql.list(
                """
                with told as (
                    insert into takedown_notice
                    select distinct on (server, touched.name) server, touched.name, assessment.version
                    from (%s) touched join assessment on assessment.name = server left join clearance
                        on (clearance.name, clearance.version) = (server, assessment.version)
                    where touched.manifest is null or touched.manifest = any(trees)
                    order by server, touched.name, held, released_at desc nulls last
                    on conflict do nothing returning *)
                select * from told join takedown using (name)
                """.replace("%s", TOUCHED),
                row -> new Notice(
                        PackageName.parse(row.getString("server")).at(row.getString("version")), takedown(row)));
    }

    /** Takes the releases whose announced takedown has been lifted. To be called in a transaction. */
    public List<PackageRef> claimLifted() {
        return sql.list(
                "delete from takedown_notice where name not in (select name from takedown) returning server, version",
                row -> PackageName.parse(row.getString("server")).at(row.getString("version")));
    }
}
