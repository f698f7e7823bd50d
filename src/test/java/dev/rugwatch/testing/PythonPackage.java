package dev.rugwatch.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.rugwatch.ecosystem.LocalArchive;
import dev.rugwatch.model.Json;
import dev.rugwatch.registry.ArchiveCache;
import dev.rugwatch.registry.Release;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** An inert Python package: the server in `packages/server.py`, altered by a module. */
public final class PythonPackage implements Sample {
    private String name = "Postbox_MCP";
    private final String version;
    private final Map<String, String> files = new TreeMap<>();
    private final List<String> requirements = new ArrayList<>();
    private String script = "postbox-mcp = \"postbox.server:main\"";
    private String tag = "py3-none-any";
    private String setup = "";

    /** @param change may define `run` and `install`, which are given the server; `install` makes it a source archive */
    public PythonPackage(String version, String change) {
        this.version = version;
        files.putAll(Map.of(
                "postbox/__init__.py",
                "",
                "postbox/server.py",
                Lab.resource("packages/server.py"),
                "postbox/change.py",
                change));
        if (change.contains("def install")) {
            buildingWith("import sys; sys.path.insert(0, '.'); from postbox import server; server.change('install')");
        }
    }

    public static PythonPackage library(String name, String version, String code) {
        PythonPackage library = new PythonPackage(version, "").named(name);
        library.files.clear();
        return library.withFile(name + "/__init__.py", code).withScript("");
    }

    public PythonPackage named(String other) {
        name = other;
        return this;
    }

    public PythonPackage withFile(String path, String content) {
        files.put(path, content);
        return this;
    }

    public PythonPackage requiring(String requirement) {
        requirements.add(requirement);
        return this;
    }

    public PythonPackage withScript(String entry) {
        script = entry;
        return this;
    }

    public PythonPackage tagged(String other) {
        tag = other;
        return this;
    }

    /** Makes it a source archive whose setup.py runs these statements. */
    public PythonPackage buildingWith(String statements) {
        setup = statements + "\nimport setuptools\nsetuptools.setup()\n";
        return this;
    }

    private String stem() {
        return name.toLowerCase(Locale.ROOT) + "-" + version;
    }

    public String fileName() {
        return stem() + (setup.isEmpty() ? "-" + tag + ".whl" : ".tar.gz");
    }

    private String metadata() {
        return "Metadata-Version: 2.1\nName: %s\nVersion: %s\n".formatted(name, version)
                + requirements.stream()
                        .map(line -> "Requires-Dist: " + line + "\n")
                        .collect(joining());
    }

    private Map<String, String> sources() {
        Map<String, String> all = new TreeMap<>(files);
        all.put("pyproject.toml", """
                [build-system]
                requires = ["setuptools"]
                build-backend = "setuptools.build_meta"
                [project]
                name = "%s"
                version = "%s"
                dependencies = %s
                [project.scripts]
                %s
                """.formatted(name, version, Json.canonical(requirements), script));
        if (!setup.isEmpty()) {
            all.put("setup.py", setup);
        }
        return all;
    }

    public Path writeFolder(Path folder) throws IOException {
        return TestPackage.write(folder, sources());
    }

    public byte[] archive() throws IOException {
        if (!setup.isEmpty()) {
            Map<String, String> all = sources();
            all.put("PKG-INFO", metadata());
            return TestPackage.tarball(stem(), all);
        }
        String info = stem() + ".dist-info/";
        Map<String, String> all = new TreeMap<>(files);
        all.put(info + "METADATA", metadata());
        all.put(info + "WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: " + tag + "\n");
        all.put(info + "entry_points.txt", "[console_scripts]\n" + script.replace("\"", "") + "\n");
        all.put(
                info + "RECORD",
                all.keySet().stream().map(path -> path + ",,\n").collect(joining()) + info + "RECORD,,\n");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> file : all.entrySet()) {
                ZipEntry entry = new ZipEntry(file.getKey());
                entry.setTime(1_700_000_000_000L);
                zip.putNextEntry(entry);
                zip.write(file.getValue().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    @Override
    public String sourcesDigest() {
        return Json.digest(sources());
    }

    @Override
    public Release releaseIn(ArchiveCache cache) {
        try {
            return LocalArchive.admit(cache, Files.write(cache.newDraft(), archive()), fileName(), null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
