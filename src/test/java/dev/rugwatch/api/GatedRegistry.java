package dev.rugwatch.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.fact.Dependency;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.model.Digests;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.registry.Integrity;
import dev.rugwatch.testing.StandIn;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * Packages whose archives are a few bytes of text, for the gate's logic without a sandbox. Each release depends on the
 * version of its own helper that has the same patch number.
 */
final class GatedRegistry {
    /** Packages whose names begin so are scanned here. */
    static final String PREFIX = "gated";

    private GatedRegistry() {}

    /** Longer than one stored part. */
    static byte[] archive(PackageRef release) {
        return (release + "\n").repeat(20_000).getBytes(UTF_8);
    }

    private static Integrity integrity(PackageRef release) {
        return new Integrity(
                "sha512",
                Base64.getEncoder().encodeToString(Digests.of("SHA-512").digest(archive(release))));
    }

    static PackageRef helperOf(PackageRef release) {
        return Npm.name(release.name().name() + "-helper")
                .at("2.0." + release.version().replaceAll("^\\d+\\.\\d+\\.|[+-].*", ""));
    }

    /** The last is `latest`. With a token, nothing is served without it. */
    static void list(StandIn server, String token, String name, String... versions) {
        List<PackageRef> releases = Stream.of(versions).map(Npm.name(name)::at).toList();
        for (List<PackageRef> ofOne : List.of(
                releases.stream().map(GatedRegistry::helperOf).distinct().toList(), releases)) {
            ObjectNode index = Json.object();
            BiConsumer<String, byte[]> serve = (path, body) -> server.on(
                    path,
                    request -> token == null
                                    || ("Bearer " + token)
                                            .equals(request.headers().getFirst("Authorization"))
                            ? new StandIn.Response(200, Map.of(), ByteBuffer.wrap(body))
                            : StandIn.Response.of(401, ""));
            for (PackageRef release : ofOne) {
                String path = "/files/" + Digests.sha256(release.toString());
                serve.accept(path, archive(release));
                index.withObjectProperty("dist-tags").put("latest", release.version());
                ObjectNode version = index.withObjectProperty("versions").putObject(release.version());
                version.putObject("dist")
                        .put("tarball", server.url + path)
                        .put("integrity", integrity(release).toString());
                if (releases.contains(release)) {
                    version.putObject("dependencies")
                            .put(helperOf(release).name().name(), "^2");
                }
            }
            serve.accept("/" + ofOne.getFirst().name().name(), index.toString().getBytes(UTF_8));
        }
    }

    /** The same observations, as if made of those archives just now. */
    static Manifest installed(Manifest seen) {
        PackageRef helper = helperOf(seen.subject());
        List<Dependency> tree = List.of(new Dependency(
                "node_modules/" + helper.name().name(),
                helper.name().name(),
                helper.version(),
                integrity(helper).toString()));
        String digest = integrity(seen.subject()).digest();
        ObjectNode json = Json.MAPPER.valueToTree(seen);
        json.put("artifactDigest", digest)
                .put("dependenciesDigest", Json.digest(tree))
                .put("scannedAt", Instant.now().toString())
                .putPOJO("dependencies", tree)
                .put("id", Manifest.idOf(seen.subject(), digest, Json.digest(tree), seen.launch(), seen.harness()));
        return Json.read(Json.write(json), Manifest.class);
    }
}
