package dev.rugwatch.registry;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A package's index on an npm registry, cut down to what resolving and installing need. */
public record Packument(
        PackageName name,
        Map<String, String> tags,
        Map<String, ObjectNode> versions,
        Map<String, Instant> times,
        int malformed)
        implements PackageIndex {
    private static final List<String> KEPT_FIELDS = List.of(
            "name",
            "version",
            "dependencies",
            "optionalDependencies",
            "peerDependencies",
            "peerDependenciesMeta",
            "bundleDependencies",
            "bundledDependencies",
            "bin",
            "engines",
            "os",
            "cpu",
            "libc",
            "deprecated",
            "_hasShrinkwrap",
            "_npmUser",
            "dist");

    /** Streams, because an index can run to tens of megabytes. */
    static Packument read(PackageName name, InputStream in) throws IOException {
        Packument packument = new Packument(name, new HashMap<>(), new HashMap<>(), new HashMap<>(), 0);
        int entries = 0;
        boolean isIndex = false;
        try (JsonParser parser = Json.MAPPER.createParser(in)) {
            parser.nextToken();
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                String section = parser.currentName();
                if (parser.nextToken() != JsonToken.START_OBJECT
                        || !List.of("versions", "dist-tags", "time").contains(section)) {
                    parser.skipChildren();
                    continue;
                }
                isIndex |= section.equals("versions");
                while (parser.nextToken() == JsonToken.FIELD_NAME) {
                    String key = parser.currentName();
                    parser.nextToken();
                    isIndex |= key.equals("unpublished");
                    entries += section.equals("versions") ? 1 : 0;
                    packument.add(section, key, Json.MAPPER.readValue(parser, JsonNode.class));
                }
            }
        }
        // Only a package that was unpublished whole has no `versions`.
        if (!isIndex) {
            throw new IOException("it lists no versions");
        }
        return new Packument(
                name, packument.tags, packument.versions, packument.times, entries - packument.versions.size());
    }

    private void add(String section, String key, JsonNode value) {
        if (section.equals("dist-tags")) {
            tags.put(key, value.asText());
        } else if (section.equals("time")) {
            parseTime(value.asText()).ifPresent(time -> times.put(key, time));
        } else if (value instanceof ObjectNode document
                && VersionScheme.SEMVER.valid(key)
                && document.at("/dist/tarball").isTextual()) {
            versions.put(key, slim(document).put("name", name.name()).put("version", key));
        }
    }

    static ObjectNode slim(ObjectNode document) {
        return document.deepCopy().retain(KEPT_FIELDS);
    }

    static Optional<Instant> parseTime(String text) {
        try {
            return Optional.of(OffsetDateTime.parse(text).toInstant());
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    @Override
    public boolean yanked(String version) {
        return false;
    }

    @Override
    public String integrityOf(String version) {
        return Integrity.ofDist(requireNonNull(versions.get(version)).path("dist"))
                .map(Integrity::toString)
                .orElse("");
    }

    @Override
    public List<String> orderedVersions() {
        return versions.keySet().stream().sorted(VersionScheme.SEMVER).toList();
    }

    @Override
    public Optional<String> resolve(String versionOrTag) {
        return Stream.of(versionOrTag, tags.getOrDefault(versionOrTag, ""), versionOrTag.replaceFirst("^v", ""))
                .filter(versions::containsKey)
                .findFirst();
    }
}
