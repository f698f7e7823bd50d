package dev.rugwatch.store;

import dev.rugwatch.model.Ecosystem;
import dev.rugwatch.model.PackageName;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The packages in the gates' trees, and when each last changed. */
@Singleton
public final class Dependencies {
    private static final String DUE = "starts_with(name, ?) and attempted_at + make_interval(secs => ?) <= now()";

    private final Sql sql;

    Dependencies(DataSource database) {
        sql = new Sql(database);
    }

    public boolean anyDue(Ecosystem ecosystem, Duration interval) {
        return sql.run("select from dependency where " + DUE + " limit 1", ecosystem.label() + ":", interval);
    }

    /** Takes the one that has gone longest without a poll, so that no other process does. */
    public Optional<Watches.Due> claimDue(Ecosystem ecosystem, Duration interval) {
        return sql.first(
                "update dependency set attempted_at = now() where name = (select name from dependency where " + DUE
                        + " order by attempted_at limit 1 for update skip locked) returning name, validator",
                row -> new Watches.Due(PackageName.parse(row.getString(1)), row.getString(2)),
                ecosystem.label() + ":",
                interval);
    }

    /** Empty until its first poll. */
    public Optional<String> listing(PackageName name) {
        return sql.first(
                "select listing from dependency where name = ? and listing is not null", row -> row.getString(1), name);
    }

    /** If the listing is another, a drift check falls due for each server that has the package in a tree. */
    public void record(PackageName name, String listing, @Nullable String validator) {
        sql.run("""
                with polled as (
                    update dependency set listing = ?, validator = ?,
                        changed_at = case when listing is distinct from ? then now() else changed_at end
                    where name = ? returning name, changed_at = now() as changed)
                update watch set drifted_at = 'epoch'
                where name in (select gate_tree.name from gate_tree, polled where changed and polled.name = any(packages))
                """, listing, validator, listing, name);
    }

    /** The same for a tree that was not yet stored when one of its packages changed. */
    public void catchUp(String manifest, Instant since) {
        sql.run("""
                update watch set drifted_at = 'epoch' from gate_tree
                where manifest = ? and watch.name = gate_tree.name
                    and exists (select from dependency where dependency.name = any(packages) and changed_at > ?)
                """, manifest, since);
    }
}
