package dev.rugwatch.feed;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.rugwatch.model.Diff;
import dev.rugwatch.model.Finding;
import dev.rugwatch.model.Labelled;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.Verdict;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known about one release. Unless it is `done` it has no verdict, so it cannot read as quiet.
 *
 * @param manifest the manifest's id
 * @param reason why it is not done
 */
public record Lookup(
        int schemaVersion,
        @JsonProperty("package") PackageRef subject,
        Status status,
        @Nullable PackageRef from,
        @Nullable Verdict verdict,
        List<Finding> findings,
        Diff.@Nullable Seen coverage,
        @Nullable String manifest,
        @Nullable Instant scannedAt,
        @Nullable String lastQuietVersion,
        @Nullable String reason) {
    static final int SCHEMA_VERSION = 1;

    public enum Status implements Labelled {
        DONE,
        QUEUED,
        HELD,
        UNKNOWN
    }
}
