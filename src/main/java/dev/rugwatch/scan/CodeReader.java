package dev.rugwatch.scan;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.google.common.io.ByteStreams;
import dev.rugwatch.code.FileKind;
import dev.rugwatch.code.PackageCode;
import dev.rugwatch.code.Reading;
import dev.rugwatch.ecosystem.PackageManager;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.recording.Identity;
import dev.rugwatch.sandbox.Engine;
import dev.rugwatch.sandbox.Identities;
import dev.rugwatch.sandbox.Sandbox;
import dev.rugwatch.sandbox.SandboxEndedException;
import dev.rugwatch.sandbox.SandboxShell;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Has packages' code parsed in a sandbox of its own, in which none of it runs. */
public final class CodeReader {
    private static final Duration LIMIT = Duration.ofMinutes(2);
    private static final int MOST_MEMORY_MEGABYTES = 1_700;
    private static final int LONGEST_OUTPUT = 96 << 20;

    private record Request(String version, List<File> files) {}

    private record File(String path, String text, FileKind language) {}

    private CodeReader() {}

    /** Two packages at a time. */
    public static List<Reading> read(Engine engine, PackageName subject, List<PackageCode> packages) {
        Identity identity = Identities.random(
                engine.image().contents(), subject, PackageManager.of(subject).layout());
        long deadline = System.nanoTime() + LIMIT.toNanos();
        try (Sandbox sandbox = engine.startSandbox(identity, LIMIT.multipliedBy(2));
                ExecutorService readers = Executors.newFixedThreadPool(2)) {
            SandboxShell shell = new SandboxShell(sandbox, identity);
            List<CompletableFuture<Reading>> readings = packages.stream()
                    .map(code -> CompletableFuture.supplyAsync(() -> read(shell, code, deadline), readers))
                    .toList();
            List<Reading> all = readings.stream().map(CompletableFuture::join).toList();
            sandbox.requireUndisturbed();
            return all;
        }
    }

    /** What `read.cjs` takes. */
    public static Object request(PackageCode code) {
        return new Request(
                code.version(),
                code.toRead().stream()
                        .map(file -> new File(file.path(), file.text(), file.kind()))
                        .toList());
    }

    private static Reading read(SandboxShell shell, PackageCode code, long deadline) {
        long seconds = Duration.ofNanos(deadline - System.nanoTime()).toSeconds();
        try {
            return shell.run(
                    "exec timeout -s KILL \"$1\" node --expose-internals --no-warnings --stack-size=3900 --max-semi-space-size=64 --max-old-space-size=\"$2\" /usr/local/libexec/code/read.cjs",
                    List.of(String.valueOf(Math.max(1, seconds)), String.valueOf(MOST_MEMORY_MEGABYTES)),
                    stdin -> Json.MAPPER
                            .writer()
                            .without(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                            .writeValue(stdin, request(code)),
                    stdout -> Json.MAPPER
                            .readerFor(Reading.class)
                            .without(JsonParser.Feature.AUTO_CLOSE_SOURCE)
                            .readValue(ByteStreams.limit(stdout, LONGEST_OUTPUT)));
        } catch (SandboxShell.FailedException | SandboxEndedException e) {
            return Reading.failed(code.toRead(), CUT_OFF);
        }
    }

    public static final String CUT_OFF = "reading was cut off at its cap on time or memory";
}
