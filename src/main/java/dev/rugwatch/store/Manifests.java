package dev.rugwatch.store;

import dev.rugwatch.fact.Manifest;
import dev.rugwatch.model.Json;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;

/** Stored manifests. */
@ApplicationScoped
@Transactional
public class Manifests {
    /** One that an assessment or a feed item names never changes, whatever a worker hands in later. */
    public void put(Manifest manifest) {
        if (!ManifestRow.getEntityManager()
                .createNativeQuery(
                        "select 1 from assessment where manifest_id = ?1 union select 1 from feed_item where manifest_id = ?1")
                .setParameter(1, manifest.id())
                .getResultList()
                .isEmpty()) {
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

    /** The canonical JSON, byte for byte, of a manifest that a feed item or an open lookup names. */
    public Optional<String> publicDocument(String id) {
        List<?> found = ManifestRow.getEntityManager()
                .createNativeQuery("""
                        select document from manifest where id = ?1 and (exists (select from feed_item where manifest_id = ?1)
                            or exists (select from assessment where manifest_id = ?1 and not held))
                        """)
                .setParameter(1, id)
                .getResultList();
        return found.stream().findFirst().map(String.class::cast);
    }

    public String artifactDigest(String id) {
        return ManifestRow.getEntityManager()
                .createQuery("select artifactDigest from ManifestRow where id = ?1", String.class)
                .setParameter(1, id)
                .getSingleResult();
    }
}
