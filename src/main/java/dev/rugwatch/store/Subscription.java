package dev.rugwatch.store;

import dev.rugwatch.finding.Level;
import dev.rugwatch.finding.Verdict;
import dev.rugwatch.model.Labelled;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackagePattern;
import java.net.URI;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** Where alerts go. */
public record Subscription(
        String id, URI url, Kind kind, List<PackagePattern> packages, Level min, String secret, boolean disabled) {
    public enum Kind implements Labelled {
        WEBHOOK,
        SLACK
    }

    public boolean wants(PackageName name, Verdict verdict) {
        return verdict.reaches(min) && packages.stream().anyMatch(pattern -> pattern.matches(name));
    }

    static Subscription read(ResultSet row) throws SQLException {
        return new Subscription(
                row.getString("id"),
                URI.create(row.getString("url")),
                Sql.label(Kind.class, row.getString("kind")),
                Stream.of((String[]) row.getArray("packages").getArray())
                        .map(PackagePattern::new)
                        .toList(),
                Level.parse(row.getString("min_level")),
                row.getString("secret"),
                row.getBoolean("disabled"));
    }

    @Override
    public String toString() {
        return id;
    }
}
