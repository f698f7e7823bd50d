package dev.rugwatch.registry;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Ecosystem;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.RugwatchException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes an archive that no registry vouches for into the cache. */
public final class LocalArchive {
    private LocalArchive() {}

    /**
     * @param draft a file from {@link ArchiveCache#newDraft}, which this consumes
     * @param source where the user has it
     * @param ecosystem null to go by what it holds
     */
    public static Release admit(ArchiveCache cache, Path draft, String source, @Nullable Ecosystem ecosystem)
            throws IOException {
        try {
            Map<String, String> files = read(draft, source);
            boolean python = ecosystem == null
                    ? files.containsKey("PKG-INFO") || (!files.containsKey("package.json") && !files.isEmpty())
                    : ecosystem == Ecosystem.PYPI;
            ObjectNode document = python ? describePython(draft, source) : describeNpm(files, source);
            Integrity integrity = Integrity.ofFile(python ? "sha256" : "sha512", draft);
            return new Release(
                    new PackageName(
                                    python ? Ecosystem.PYPI : Ecosystem.NPM,
                                    document.path("name").asText())
                            .at(document.path("version").asText()),
                    cache.admit(draft, integrity),
                    integrity,
                    document,
                    new Manifest.Origin(source, null, null, null, null));
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static Map<String, String> read(Path archive, String source) {
        try {
            return Archives.texts(
                    archive,
                    name -> name.matches(
                            "package\\.json|npm-shrinkwrap\\.json|PKG-INFO|pyproject\\.toml|setup\\.py|[^/]+\\.dist-info/WHEEL"));
        } catch (IOException e) {
            throw new BadInputException(
                    source + " is not a readable tarball or wheel: " + RugwatchException.describe(e), e);
        }
    }

    private static ObjectNode describeNpm(Map<String, String> files, String source) {
        if (!(Json.tryParse(files.getOrDefault("package.json", "")).orElse(null) instanceof ObjectNode declared)) {
            throw new BadInputException(
                    source + " is not a package: it holds no valid package.json and no Python metadata");
        }
        if (!PackageName.valid(Ecosystem.NPM, declared.path("name").asText())
                || !VersionScheme.SEMVER.valid(declared.path("version").asText())) {
            throw new BadInputException(source + ": package.json needs a valid name and a version such as 1.0.0");
        }
        return Packument.slim(declared).put("_hasShrinkwrap", files.containsKey("npm-shrinkwrap.json"));
    }

    private static ObjectNode describePython(Path archive, String source) throws IOException {
        PythonArchive python = PythonArchive.read(archive);
        if (!PackageName.valid(Ecosystem.PYPI, python.name()) || !VersionScheme.PEP_440.valid(python.version())) {
            throw new BadInputException(source + ": "
                    + python.problem().orElse("its metadata needs a valid name and a version such as 1.0.0"));
        }
        return Json.object()
                .put("name", python.name())
                .put("version", python.version())
                .put(PythonArchive.FILE_NAME, python.fileName());
    }
}
