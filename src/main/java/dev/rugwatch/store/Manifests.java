package dev.rugwatch.store;

import static java.util.stream.Collectors.toMap;

import dev.rugwatch.model.Json;
import dev.rugwatch.model.Manifest;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.RugwatchException;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Stored manifests, and the archives that they were made from. */
@ApplicationScoped
@Transactional
public class Manifests {
    /** A larger archive is kept only as long as the cache and the registry have it. */
    private static final long LARGEST_ARTIFACT = 64L << 20;

    public record Entry(String id, String version, boolean started) {}

    void put(Manifest manifest) {
        ManifestRow row = new ManifestRow();
        row.id = manifest.id();
        row.name = manifest.subject().name().toString();
        row.version = manifest.subject().version();
        row.started = manifest.coverage().started();
        row.scannedAt = manifest.scannedAt();
        row.document = Json.canonical(manifest);
        ManifestRow.getEntityManager().merge(row);
    }

    public void keepArtifact(PackageRef release, String digest, Path archive) {
        try {
            if (Files.size(archive) <= LARGEST_ARTIFACT && ArtifactRow.count("digest", digest) == 0) {
                ArtifactRow.getEntityManager()
                        .createNativeQuery(
                                "insert into artifact (digest, content, release) values (?1, ?2, ?3) on conflict do nothing")
                        .setParameter(1, digest)
                        .setParameter(2, Files.readAllBytes(archive))
                        .setParameter(3, release.toString())
                        .executeUpdate();
            }
        } catch (IOException e) {
            throw new RugwatchException("cannot keep an archive", e);
        }
    }

    public Optional<byte[]> artifact(String digest) {
        return ArtifactRow.<ArtifactRow>findByIdOptional(digest).map(row -> row.content);
    }

    /** The archive that was last kept for a release. */
    public Optional<byte[]> artifact(PackageRef release) {
        return ArtifactRow.<ArtifactRow>find("release = ?1 order by keptAt desc", release.toString())
                .firstResultOptional()
                .map(row -> row.content);
    }

    /** The canonical JSON, byte for byte. */
    public Optional<String> document(String id) {
        return ManifestRow.<ManifestRow>findByIdOptional(id).map(row -> row.document);
    }

    public Manifest get(String id) {
        return Json.read(document(id).orElseThrow(), Manifest.class);
    }

    /** The newest manifest of each version of a package. */
    public Map<String, Entry> of(PackageName name) {
        return ManifestRow.getEntityManager()
                .createQuery(
                        "select id, version, started from ManifestRow where name = ?1 order by scannedAt", Entry.class)
                .setParameter(1, name.toString())
                .getResultList()
                .stream()
                .collect(toMap(Entry::version, Function.identity(), (_, newer) -> newer));
    }
}
