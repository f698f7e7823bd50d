package dev.rugwatch.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.awaitility.Awaitility;

/** A real Python index on loopback, with no upstream. */
public final class Pypiserver implements AutoCloseable {
    public final String url;
    private final Path folder;
    private final Process process;

    public Pypiserver(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
        int port = Lab.freePort();
        url = "http://127.0.0.1:" + port + "/simple/";
        process = new ProcessBuilder(
                        "target/python-tools/bin/python",
                        "-m",
                        "pypiserver",
                        "run",
                        "--interface",
                        "127.0.0.1",
                        "--port",
                        String.valueOf(port),
                        "--disable-fallback",
                        folder.toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        Awaitility.await().atMost(Duration.ofMinutes(1)).ignoreExceptions().until(() -> {
            new java.net.Socket(InetAddress.getLoopbackAddress(), port).close();
            return true;
        });
    }

    public void publish(PythonPackage sample) throws IOException {
        Files.move(Files.write(folder.resolve(".draft"), sample.archive()), folder.resolve(sample.fileName()));
    }

    public void unpublish(PythonPackage sample) throws IOException {
        Files.delete(folder.resolve(sample.fileName()));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
