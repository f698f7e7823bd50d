package dev.rugwatch.registry;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Ecosystem;
import dev.rugwatch.model.Manifest;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.RugwatchException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;

/** Lists and fetches npm releases. Every request is built here, from a validated name or from the index. */
public final class NpmRegistry {
    private static final int MOST_VERSIONS_CACHED = 30_000;

    private record Tagged(String etag, Packument packument) {}

    private final Supplier<NpmConfig> config;
    private final ArchiveCache archives;
    private final Supplier<RegistryHttp> http = Suppliers.memoize(RegistryHttp::new);
    private final Cache<PackageName, Tagged> indexes = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(MOST_VERSIONS_CACHED)
            .weigher((PackageName _, Tagged tagged) ->
                    1 + tagged.packument().versions().size())
            .build();

    public NpmRegistry(Supplier<NpmConfig> config, ArchiveCache archives) {
        this.config = Suppliers.memoize(config::get);
        this.archives = archives;
    }

    public static void requireSupported(PackageName name) {
        if (name.ecosystem() != Ecosystem.NPM) {
            throw new BadInputException(name + ": only npm packages can be scanned");
        }
    }

    /** The registry's current index; empty if it does not know the package. */
    public Optional<Packument> findPackument(PackageName name) {
        requireSupported(name);
        URI uri = URI.create(config.get().registryOf(name) + name.name().replace("/", "%2f"));
        Tagged known = indexes.getIfPresent(name);
        Map<String, String> headers = new HashMap<>(Map.of("Accept", "application/json", "Accept-Encoding", "gzip"));
        if (known != null) {
            headers.put("If-None-Match", known.etag());
        }
        return download(uri, headers, "the index of " + name, response -> {
            if (response.statusCode() == 304 && known != null) {
                return known.packument();
            }
            try (InputStream file = Files.newInputStream(response.body())) {
                boolean compressed =
                        response.headers().allValues("Content-Encoding").contains("gzip");
                Packument packument = Packument.read(name, compressed ? new GZIPInputStream(file, 64 << 10) : file);
                response.headers().firstValue("ETag").ifPresent(etag -> indexes.put(name, new Tagged(etag, packument)));
                return packument;
            }
        });
    }

    public Packument packument(PackageName name) {
        return findPackument(name)
                .filter(packument -> !packument.versions().isEmpty())
                .orElseThrow(() -> new BadInputException("the registry has no package " + name));
    }

    /** The verified archive of one entry of an index; empty if the registry no longer serves it. */
    public Optional<Path> archive(ObjectNode document) {
        String what =
                document.path("name").asText() + "@" + document.path("version").asText();
        Integrity expected = Integrity.ofDist(document.path("dist"))
                .orElseThrow(() -> new RugwatchException("the registry gives no digest for " + what));
        return archives.find(expected)
                .or(() -> download(archiveAddress(document, what), Map.of(), "the archive of " + what, response -> {
                    if (!Integrity.ofFile(expected.algorithm(), response.body()).equals(expected)) {
                        throw new IOException("it does not match the digest in the index");
                    }
                    return archives.admit(response.body(), expected);
                }));
    }

    private URI archiveAddress(ObjectNode document, String what) {
        String address = document.path("dist").path("tarball").asText();
        try {
            URI uri = new URI(address);
            if (uri.getHost() == null || !List.of("http", "https").contains(uri.getScheme())) {
                throw new URISyntaxException(address, "not HTTP");
            }
            return uri;
        } catch (URISyntaxException e) {
            throw new RugwatchException("the registry gives no usable address for " + what, e);
        }
    }

    public Release release(PackageRef ref) {
        Packument packument = packument(ref.name());
        String version = packument
                .resolve(ref.version())
                .orElseThrow(() -> new BadInputException(ref.name() + " has no version or tag " + ref.version()
                        + "; the newest is " + packument.orderedVersions().getLast()));
        ObjectNode document = requireNonNull(packument.versions().get(version));
        Path archive = archive(document)
                .orElseThrow(() -> new BadInputException(
                        "the registry lists " + ref.name().at(version) + " but does not serve it"));
        JsonNode dist = document.path("dist");
        // Mirrors strip these fields, so their absence says nothing unless the registry's own signatures are there.
        Boolean provenance = dist.has("attestations") ? Boolean.TRUE : dist.has("signatures") ? Boolean.FALSE : null;
        String publisher = document.path("_npmUser").path("name").textValue();
        try {
            return new Release(
                    ref.name().at(version),
                    archive,
                    Integrity.ofFile("sha512", archive),
                    document,
                    new Manifest.Origin(
                            null,
                            packument.times().get(version),
                            publisher == null ? null : PlainText.storable(publisher),
                            provenance,
                            null));
        } catch (IOException e) {
            throw new RugwatchException("cannot read the archive of " + ref, e);
        }
    }

    private interface Reader<T> {
        T read(HttpResponse<Path> response) throws IOException;
    }

    private <T> Optional<T> download(URI uri, Map<String, String> headers, String what, Reader<T> reader) {
        Map<String, String> all = new HashMap<>(headers);
        config.get().authorization(uri).ifPresent(credentials -> all.put("Authorization", credentials));
        try {
            Path draft = archives.newDraft();
            try {
                HttpResponse<Path> response = http.get().get(uri, all, draft);
                return switch (response.statusCode()) {
                    case 200, 304 -> Optional.of(reader.read(response));
                    case 404, 410 -> Optional.empty();
                    default -> throw new IOException("the registry answered " + response.statusCode());
                };
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new RugwatchException("cannot fetch " + what, e);
        }
    }
}
