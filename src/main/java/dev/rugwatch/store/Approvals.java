package dev.rugwatch.store;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.PlainText;
import io.quarkus.panache.common.Sort;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Releases that a person has looked at and trusts. */
@ApplicationScoped
@Transactional
@ReportsDatabaseErrors
public class Approvals {
    /**
     * @param artifactDigest the content that was approved; other content under the same version is not
     * @param manifest the scan that the person saw
     * @param gist its verdict and findings then
     */
    public record Approval(
            @JsonProperty("package") PackageRef release,
            String artifactDigest,
            String reason,
            Instant approvedAt,
            @Nullable String manifest,
            Assessment.@Nullable Gist gist) {}

    /** Replaces an earlier one for the same release. */
    public void put(Approval approval) {
        remove(approval.release());
        ApprovalRow row = new ApprovalRow();
        row.name = approval.release().name().toString();
        row.version = approval.release().version();
        row.artifactDigest = approval.artifactDigest();
        row.reason = PlainText.storable(approval.reason());
        row.approvedAt = approval.approvedAt();
        row.manifestId = approval.manifest();
        row.gist = approval.gist() == null ? null : Json.write(approval.gist());
        row.persistAndFlush();
    }

    public boolean remove(PackageRef release) {
        return ApprovalRow.delete("name = ?1 and version = ?2", release.name().toString(), release.version()) > 0;
    }

    public List<Approval> all() {
        return read(ApprovalRow.listAll(Sort.by("id")));
    }

    public List<Approval> of(PackageName name) {
        return read(ApprovalRow.list("name", name.toString()));
    }

    private static List<Approval> read(List<ApprovalRow> rows) {
        return rows.stream()
                .map(row -> new Approval(
                        PackageName.parse(row.name).at(row.version),
                        row.artifactDigest,
                        row.reason,
                        row.approvedAt,
                        row.manifestId,
                        row.gist == null ? null : Json.read(row.gist, Assessment.Gist.class)))
                .toList();
    }
}
