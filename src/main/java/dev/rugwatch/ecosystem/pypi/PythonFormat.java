package dev.rugwatch.ecosystem.pypi;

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
import java.util.Set;
import java.util.regex.Pattern;

/** A wheel, a source archive or a project's folder. */
final class PythonFormat implements PackageFormat {
    private static final Pattern MARKER =
            Pattern.compile("PKG-INFO|pyproject\\.toml|setup\\.py|[^/]+\\.dist-info/WHEEL");

    /** A backend would run the project's code to make a source archive, so this takes what git would track. */
    private static final String PACK = """
            cd "$1"; git init -q --template=
            git ls-files -z --others --exclude-standard --exclude=__pycache__ --exclude='*.egg-info' |
              tar -c --null -T - --transform='flags=r;s,^,package/,' --mtime=@1700000000 --owner=0 --group=0 | gzip -n
            """;

    @Override
    public List<String> declarationFiles() {
        return List.of("pyproject.toml", "setup.py");
    }

    @Override
    public Match matchFolder(Path folder) {
        return declarationFiles().stream().map(folder::resolve).anyMatch(Files::isRegularFile)
                ? Match.LIKELY
                : Match.NONE;
    }

    @Override
    public Packing packing(Path folder) {
        return new Packing(PACK, Packing.CLUTTER);
    }

    @Override
    public boolean isMarker(String file) {
        return MARKER.matcher(file).matches();
    }

    @Override
    public Match matchArchive(Set<String> markers) {
        if (markers.contains("PKG-INFO")) {
            return Match.CERTAIN;
        }
        return markers.stream().anyMatch(this::isMarker) ? Match.POSSIBLE : Match.NONE;
    }

    @Override
    public ObjectNode describe(Path archive, Map<String, String> markers, String source) throws IOException {
        PythonArchive python = PythonArchive.read(archive);
        if (!PackageName.valid(Pypi.ECOSYSTEM, python.name()) || !Pypi.VERSIONS.valid(python.version())) {
            throw new BadInputException(source + ": "
                    + python.problem().orElse("its metadata needs a valid name and a version such as 1.0.0"));
        }
        return Json.object()
                .put("name", python.name())
                .put("version", python.version())
                .put(PythonArchive.FILE_NAME, python.fileName());
    }

    @Override
    public String digestAlgorithm() {
        return "sha256";
    }

    /** The core metadata has the README as its body. */
    @Override
    public boolean isDocumentation(String file) {
        return file.matches("(?i)[^/]+\\.dist-info/METADATA|PKG-INFO");
    }

    @Override
    public List<String> extras(Path archive) throws IOException {
        return PythonArchive.read(archive).extras();
    }
}
