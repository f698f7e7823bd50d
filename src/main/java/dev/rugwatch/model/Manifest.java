package dev.rugwatch.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one release did in the sandbox.
 *
 * @param id the hash of the inputs: artifact, dependencies, launch and harness
 * @param unstable facts seen in some runs only; rules read them, the digest does not
 * @param runs how many scans went into it
 */
public record Manifest(
        int schemaVersion,
        String id,
        @JsonProperty("package") PackageRef subject,
        String artifactDigest,
        String dependenciesDigest,
        Launch launch,
        Harness harness,
        String behaviorDigest,
        Behavior behavior,
        Behavior unstable,
        Evidence evidence,
        Coverage coverage,
        Origin origin,
        List<Dependency> dependencies,
        Instant scannedAt,
        int runs) {

    public static final int SCHEMA_VERSION = 1;

    /** Values given by the user appear as labels. */
    public record Launch(@Nullable String bin, List<String> arguments, List<String> environment) {
        public boolean madeWith(LaunchOptions options) {
            return arguments.equals(options.redactedArguments())
                    && environment.equals(List.copyOf(options.environment().keySet()));
        }
    }

    /** Manifests are comparable only if these are equal. `version` covers scenario and normaliser. */
    public record Harness(int version, String runtime) {
        @Override
        public String toString() {
            return version + "/" + runtime;
        }
    }

    /**
     * @param path the local folder or archive, if it did not come from a registry
     * @param provenance null where the registry does not say
     * @param resolvedAsOf the date that dependencies were held to; null for the time of the scan
     */
    public record Origin(
            @Nullable String path,
            @Nullable Instant publishedAt,
            @Nullable String publisher,
            @Nullable Boolean provenance,
            @Nullable Instant resolvedAsOf) {}

    /** Stable and unstable facts together. */
    public List<Fact> facts() {
        return Stream.concat(behavior.facts().stream(), unstable.facts().stream())
                .toList();
    }
}
