package dev.rugwatch.ecosystem.npm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.ecosystem.PackageFormat;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A tarball or folder with a `package.json`. */
final class NpmFormat implements PackageFormat {
    private static final String DECLARATION = "package.json";
    private static final String SHRINKWRAP = "npm-shrinkwrap.json";
    private static final String PACK =
            "cd \"$1\"; npm pack --ignore-scripts --offline --loglevel=error --pack-destination=/tmp >/dev/null; cat /tmp/*.tgz";

    @Override
    public List<String> declarationFiles() {
        return List.of(DECLARATION);
    }

    /** A project of another kind may have a package.json for its tools. */
    @Override
    public Match matchFolder(Path folder) throws IOException {
        if (!Files.isRegularFile(folder.resolve(DECLARATION))) {
            return Match.NONE;
        }
        return declaredIn(folder).has("bin") ? Match.CERTAIN : Match.POSSIBLE;
    }

    @Override
    public Packing packing(Path folder) throws IOException {
        JsonNode declared = declaredIn(folder);
        boolean bundles = declared.has("bundleDependencies") || declared.has("bundledDependencies");
        return new Packing(PACK, bundles ? Set.of(".git") : Packing.CLUTTER);
    }

    private static JsonNode declaredIn(Path folder) throws IOException {
        Path declaration = folder.resolve(DECLARATION);
        return Json.tryParse(new String(Files.readAllBytes(declaration), UTF_8).replace("\uFEFF", ""))
                .orElseThrow(() -> new BadInputException(declaration + " is not valid JSON in UTF-8"));
    }

    @Override
    public boolean isMarker(String file) {
        return file.equals(DECLARATION) || file.equals(SHRINKWRAP);
    }

    @Override
    public Match matchArchive(Set<String> markers) {
        return markers.contains(DECLARATION) ? Match.LIKELY : Match.NONE;
    }

    @Override
    public ObjectNode describe(Path archive, Map<String, String> markers, String source) {
        if (!(Json.tryParse(markers.getOrDefault(DECLARATION, "")).orElse(null) instanceof ObjectNode declared)) {
            throw new BadInputException(
                    source + " is not a package: it holds no valid package.json and no Python metadata");
        }
        if (!PackageName.valid(Npm.ECOSYSTEM, declared.path("name").asText())
                || !Npm.VERSIONS.valid(declared.path("version").asText())) {
            throw new BadInputException(source + ": package.json needs a valid name and a version such as 1.0.0");
        }
        return Packument.slim(declared).put("_hasShrinkwrap", markers.containsKey(SHRINKWRAP));
    }

    @Override
    public String digestAlgorithm() {
        return "sha512";
    }

    @Override
    public boolean isDocumentation(String file) {
        return file.equalsIgnoreCase(DECLARATION);
    }

    @Override
    public Optional<String> serverName(Map<String, String> documentation) {
        return Json.tryParse(documentation.getOrDefault(DECLARATION, ""))
                .map(declared -> declared.path("mcpName").textValue());
    }
}
