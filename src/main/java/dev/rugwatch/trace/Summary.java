package dev.rugwatch.trace;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Verdict;
import dev.rugwatch.model.PackageRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a trace came to.
 *
 * @param survivors programs that were still running after the server had ended
 * @param doubts why something may be missing
 * @param against null without a manifest to compare with
 */
public record Summary(
        List<Count> commands,
        List<Count> readsOutsideProject,
        List<Count> hosts,
        List<Count> listeners,
        List<String> survivors,
        long lostEvents,
        List<String> inheritedSecrets,
        List<String> doubts,
        @Nullable Against against) {

    public record Count(String text, int count) {}

    public record Against(@JsonProperty("package") PackageRef subject, Verdict verdict, List<Finding> findings) {}

    @JsonProperty
    public String event() {
        return "summary";
    }
}
