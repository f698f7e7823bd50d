package dev.rugwatch.store;

import dev.rugwatch.finding.Level;
import dev.rugwatch.finding.Verdict;
import dev.rugwatch.model.Labelled;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackagePattern;
import java.net.URI;
import java.util.List;
import java.util.Map;

/**
 * Where alerts go.
 *
 * @param reminders whether it also hears of releases that have long been waiting for a person
 */
public record Subscription(
        String id,
        URI url,
        Kind kind,
        List<PackagePattern> packages,
        Level min,
        String secret,
        Map<String, String> headers,
        boolean disabled,
        boolean reminders) {
    public enum Kind implements Labelled {
        WEBHOOK,
        SLACK
    }

    public boolean wants(PackageName name, Verdict verdict) {
        return verdict.reaches(min) && covers(name);
    }

    public boolean covers(PackageName name) {
        return packages.stream().anyMatch(pattern -> pattern.matches(name));
    }

    @Override
    public String toString() {
        return id;
    }
}
