package dev.rugwatch.feed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.store.FeedItems;
import dev.rugwatch.store.Manifests;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Signs what is public. A release's statements have its archive as their subject. */
@Singleton
public final class Statements {
    private final Keyring keyring;
    private final Manifests manifests;

    Statements(Keyring keyring, Manifests manifests) {
        this.keyring = keyring;
        this.manifests = manifests;
    }

    public Optional<Envelope> ofManifest(String id) {
        return manifests
                .publicDocument(id)
                .map(document -> Json.read(document, JsonNode.class))
                .map(manifest -> keyring.seal(Statement.of(
                        List.of(Statement.Subject.of(
                                PackageRef.parse(manifest.path("package").asText())
                                        .purl(),
                                manifest.path("artifactDigest").asText())),
                        Statement.MANIFEST,
                        manifest)));
    }

    public Envelope ofDiff(FeedItems.Item item) {
        ObjectNode predicate = Json.MAPPER.valueToTree(item.diff());
        predicate
                .put("cursor", String.valueOf(item.cursor()))
                .put("kind", item.kind().label())
                .put("manifest", item.manifestId())
                .put("publishedAt", item.publishedAt().toString());
        return keyring.seal(Statement.of(
                List.of(Statement.Subject.of(item.diff().to().purl(), manifests.artifactDigest(item.manifestId()))),
                Statement.DIFF,
                predicate));
    }

    public Envelope ofPackage(PackageRecord record) {
        return keyring.seal(Statement.of(
                List.of(Statement.Subject.of(record.subject().toString(), Json.digest(record))),
                Statement.PACKAGE,
                record));
    }
}
