package dev.rugwatch.finding;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.rugwatch.model.PackageName;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A package's releases, each against the one before, and when each behavior was seen. */
public record History(
        int schemaVersion, @JsonProperty("package") PackageName subject, List<Entry> releases, List<Span> behaviors) {
    public static final int SCHEMA_VERSION = 1;

    public record Entry(String version, @Nullable Instant publishedAt, String behaviorDigest, Diff diff) {}

    /**
     * @param first the oldest scanned release that shows it
     * @param absentBefore the nearest earlier release that was seen without it; null if it may be older than `first`
     * @param goneIn the first release after its last that was seen without it; null if there is none
     */
    public record Span(
            String kind,
            String behavior,
            String first,
            @Nullable String absentBefore,
            @Nullable String goneIn,
            List<String> versions) {}
}
