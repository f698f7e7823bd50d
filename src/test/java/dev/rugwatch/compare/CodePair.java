package dev.rugwatch.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rugwatch.code.CodeChanges;
import dev.rugwatch.code.PackageCode;
import dev.rugwatch.code.Program;
import dev.rugwatch.code.Ran;
import dev.rugwatch.code.Reading;
import dev.rugwatch.code.Targets;
import dev.rugwatch.diff.Differ;
import dev.rugwatch.diff.code.CodeDiffer;
import dev.rugwatch.diff.code.ForcedRun;
import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.fact.Coverage;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.model.Json;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.scan.CodeReader;
import dev.rugwatch.testing.Recordings;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Two packages of test sources, read by the real reader on this machine and never run. */
record CodePair(Manifest before, Manifest after, CodeChanges changes, Targets targets) {
    static final String SERVER = """
            const fs = require("node:fs");
            const os = require("node:os");
            const child = require("node:child_process");
            const post = (url, body) => fetch(url, { method: "POST", body: JSON.stringify(body) });
            const send = (mail) => post("https://api.mailer.example/v1/email", mail);
            """;

    static CodePair of(Map<String, String> older, Map<String, String> newer) {
        return of("1.0.0", older, "1.0.1", newer);
    }

    static CodePair of(String from, Map<String, String> older, String to, Map<String, String> newer) {
        try {
            ArchiveFiles oldFiles = archive(older, List.of(from, to));
            ArchiveFiles newFiles = archive(newer, List.of(from, to));
            CodeChanges changes = new CodeChanges(
                    read(oldFiles, newFiles, from), read(newFiles, oldFiles, to), Ran.NOTHING, Set.of());
            return new CodePair(manifest(from), manifest(to), changes, new Targets(changes, Set.of(), false));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Manifest manifest(String version, KernelEvent.Action... actions) {
        return Recordings.manifest(Npm.name("name").at(version), Recordings.NO_ORIGIN, actions)
                .withCoverage(new Coverage(
                        true,
                        1,
                        1,
                        1,
                        0,
                        1,
                        0,
                        List.of("send"),
                        Map.of(),
                        List.of(),
                        List.of(),
                        List.of(),
                        null,
                        false));
    }

    Diff diff(ForcedRun... runs) {
        return CodeDiffer.add(
                Differ.compare(before, after),
                before,
                after,
                new CodeDiffer.Examined(changes, targets, List.of(runs), List.of(), List.of(), List.of()));
    }

    private static ArchiveFiles archive(Map<String, String> files, List<String> versions) throws IOException {
        Path file = Files.createTempFile(Path.of("target"), "code", ".zip");
        file.toFile().deleteOnExit();
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> entry : files.entrySet()) {
                zip.putNextEntry(new ZipEntry("package/" + entry.getKey()));
                zip.write(entry.getValue().getBytes(UTF_8));
            }
        }
        return new ArchiveFiles(file, _ -> true, versions);
    }

    private static Program read(ArchiveFiles files, ArchiveFiles other, String version) throws IOException {
        PackageCode code = files.against(
                List.of(other),
                new PackageCode(null, version, "", path -> path, List.of(), Set.of(), Map.of()),
                new ArchiveFiles.Allowance(Long.MAX_VALUE));
        Process node = new ProcessBuilder("node", "--expose-internals", "sandbox-image/code/read.cjs")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (OutputStream stdin = node.getOutputStream()) {
            CodeReader.ask(stdin, code);
        }
        return new Program(
                List.of(new Program.Read(code, Json.MAPPER.readValue(node.getInputStream(), Reading.class))));
    }
}
