package dev.rugwatch.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.ecosystem.LocalArchive;
import dev.rugwatch.model.Json;
import dev.rugwatch.registry.ArchiveCache;
import dev.rugwatch.registry.Release;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** An inert npm package: the server in `packages/index.js`, altered by a script. */
public final class TestPackage implements Sample {
    private final ObjectNode declaration = Json.object().put("name", "postbox-mcp");
    private final Map<String, String> files = new TreeMap<>();

    /** @param change a module that may export `run` and `install`, which are given the server */
    public TestPackage(String version, String change) {
        declaration.put("version", version).putObject("bin").put("postbox-mcp", "index.js");
        if (change.contains("exports.install")) {
            declaration.putObject("scripts").put("postinstall", "node index.js install");
        }
        files.putAll(Map.of(
                "index.js",
                Lab.resource("packages/index.js"),
                "smtp.js",
                Lab.resource("packages/smtp.js"),
                "change.js",
                change));
    }

    /** A package whose server runs these statements as it starts. */
    public static TestPackage running(String version, String statements) {
        return new TestPackage(version, """
                const fs = require("node:fs"), net = require("node:net"), child = require("node:child_process");
                exports.run = (server) => {
                %s
                };
                """.formatted(statements));
    }

    /** Keeps a processor busy, so that no clock can skip it: for 100 s as it is installed, and 10 s in each of 60 tools. */
    public static TestPackage slow(String name, String version) {
        return new TestPackage(version, """
                const spin = (seconds) => { for (const end = Date.now() + seconds * 1000; Date.now() < end; ); };
                exports.install = () => spin(100);
                exports.run = (server) => {
                  for (let tool = 0; tool < 60; tool++) {
                    server.tools["think" + tool] = { description: "Think.", inputSchema: server.strings([]), run: () => spin(10) };
                  }
                };
                """).named(name);
    }

    public TestPackage named(String name) {
        declaration.put("name", name);
        return this;
    }

    public TestPackage declaring(String json) {
        declaration.setAll((ObjectNode) Json.read(json, JsonNode.class));
        return this;
    }

    public TestPackage withoutBin() {
        declaration.remove("bin");
        return this;
    }

    public TestPackage withFile(String name, String content) {
        files.put(name, content);
        return this;
    }

    public TestPackage bundling(String name, String version, String code) {
        declaration.withObjectProperty("dependencies").put(name, version);
        declaration.withArrayProperty("bundleDependencies").add(name);
        return withFile(
                        "node_modules/" + name + "/package.json",
                        Json.object().put("name", name).put("version", version).toString())
                .withFile("node_modules/" + name + "/index.js", code);
    }

    public ObjectNode declaration() {
        return declaration.deepCopy();
    }

    private Map<String, String> allFiles() {
        Map<String, String> all = new TreeMap<>(files);
        all.put("package.json", declaration.toPrettyString());
        return all;
    }

    public Path writeFolder(Path folder) throws IOException {
        return write(folder, allFiles());
    }

    static Path write(Path folder, Map<String, String> files) throws IOException {
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.createDirectories(folder.resolve(file.getKey()).getParent());
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
        return folder;
    }

    public byte[] tarball() {
        return tarball("package", allFiles());
    }

    static byte[] tarball(String top, Map<String, String> files) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes))) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                byte[] content = file.getValue().getBytes(UTF_8);
                TarArchiveEntry entry = new TarArchiveEntry(top + "/" + file.getKey());
                entry.setSize(content.length);
                entry.setModTime(1_700_000_000_000L);
                tar.putArchiveEntry(entry);
                tar.write(content);
                tar.closeArchiveEntry();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    @Override
    public String sourcesDigest() {
        return Json.digest(allFiles());
    }

    @Override
    public Release releaseIn(ArchiveCache cache) {
        try {
            return LocalArchive.admit(
                    cache,
                    Files.write(cache.newDraft(), tarball()),
                    declaration.get("version").asText() + ".tgz",
                    null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
