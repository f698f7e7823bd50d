package dev.rugwatch.store;

import dev.rugwatch.fact.Manifest;
import dev.rugwatch.model.Json;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.Optional;

/** Stored manifests. */
@ApplicationScoped
@Transactional
@ReportsDatabaseErrors
public class Manifests {
    record Digest(String artifactDigest) {}

    /** One that an assessment or a feed item names never changes, whatever a worker hands in later. */
    public void put(Manifest manifest) {
        if (AssessmentRow.count("manifestId", manifest.id()) > 0
                || FeedItemRow.count("manifestId", manifest.id()) > 0) {
            return;
        }
        ManifestRow row = new ManifestRow();
        row.id = manifest.id();
        row.name = manifest.subject().name().toString();
        row.version = manifest.subject().version();
        row.artifactDigest = manifest.artifactDigest();
        row.started = manifest.coverage().started();
        row.lostEvents = manifest.coverage().lostEvents();
        row.scannedAt = manifest.scannedAt();
        row.document = Json.canonical(manifest);
        ManifestRow.getEntityManager().merge(row);
        ManifestRow.flush();
    }

    public Manifest get(String id) {
        return Json.read(ManifestRow.<ManifestRow>findByIdOptional(id).orElseThrow().document, Manifest.class);
    }

    public Instant scannedAt(String id) {
        return ManifestRow.<ManifestRow>findByIdOptional(id).orElseThrow().scannedAt;
    }

    /** The canonical JSON, byte for byte, of a manifest that a feed item or an open lookup names. */
    public Optional<String> publicDocument(String id) {
        return ManifestRow.<ManifestRow>find("""
                        id = ?1 and (exists (select 1 from FeedItemRow where manifestId = ?1)
                            or exists (select 1 from AssessmentRow where manifestId = ?1 and held = false))
                        """, id).singleResultOptional().map(row -> row.document);
    }

    public String artifactDigest(String id) {
        return ManifestRow.find("id", id).project(Digest.class).singleResult().artifactDigest();
    }
}
