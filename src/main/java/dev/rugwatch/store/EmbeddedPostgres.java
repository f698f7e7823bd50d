package dev.rugwatch.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.tukaani.xz.XZInputStream;

/**
 * A PostgreSQL of Rugwatch's own, from the binaries that Zonky packages. It is run from here because
 * their launcher starts it without a password, and leaves it running if the JVM is killed.
 */
final class EmbeddedPostgres implements AutoCloseable {
    private static final String USER = "rugwatch";
    private static final Duration PATIENCE = Duration.ofSeconds(90);
    /** Stops the server when standard input closes, as it does however this JVM ends. */
    private static final String TETHER = """
            exec 3<&0
            "$@" 3<&- </dev/null &
            server=$!
            { read -r _ <&3; kill -INT $server; } &
            reader=$!
            wait $server
            kill $reader 2>/dev/null
            """;

    private final Path log;
    private final List<String> command;
    private Process server;
    private boolean closed;
    private final Database database;

    EmbeddedPostgres(Path folder, String password, Path passwordFile) throws IOException {
        log = folder.resolve("postgres.log");
        Path binaries = unpack(folder.resolve("postgres-17-binaries")).resolve("bin");
        Path cluster = folder.resolve("postgres");
        if (!Files.exists(cluster)) {
            create(binaries, cluster, passwordFile);
        }
        awaitPredecessor(cluster);
        int port = choosePort(cluster);
        database = at(port, password);
        command = List.of(
                "sh",
                "-c",
                TETHER,
                "sh",
                binaries.resolve("postgres").toString(),
                "-D",
                cluster.toString(),
                "-p",
                String.valueOf(port),
                "-c",
                "listen_addresses=127.0.0.1",
                "-c",
                "unix_socket_directories=");
        Files.deleteIfExists(log);
        server = start(command);
        awaitReady();
        Thread.ofPlatform().name("postgres").daemon().start(this::keepRunning);
    }

    private void keepRunning() {
        for (Optional<Process> running = restartIfEnded(); running.isPresent(); running = restartIfEnded()) {
            running.get().onExit().join();
            LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
        }
    }

    /** Empty once it is closed. */
    private synchronized Optional<Process> restartIfEnded() {
        try {
            if (!closed && !server.isAlive()) {
                server = start(command);
            }
        } catch (IOException e) {
            // The next round tries again.
        }
        return closed ? Optional.empty() : Optional.of(server);
    }

    static Database at(int port, String password) {
        return new Database("jdbc:postgresql://127.0.0.1:" + port + "/postgres", USER, password);
    }

    Database database() {
        return database;
    }

    private static Path unpack(Path target) throws IOException {
        if (Files.exists(target)) {
            return target;
        }
        Path draft = Files.createTempDirectory(target.getParent(), "draft");
        try (InputStream packed =
                        requireNonNull(EmbeddedPostgres.class.getResourceAsStream("/postgres-linux-x86_64.txz"));
                TarArchiveInputStream tar =
                        new TarArchiveInputStream(new XZInputStream(new BufferedInputStream(packed)))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Path file = entry.resolveIn(draft);
                Files.createDirectories(file.getParent());
                if (entry.isSymbolicLink()) {
                    Files.createSymbolicLink(file, Path.of(entry.getLinkName()));
                } else if (entry.isFile()) {
                    Files.copy(tar, file);
                    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
                }
            }
        }
        return Files.move(draft, target);
    }

    /** Made beside its place and moved in, so that an interrupted first start leaves no half of a cluster. */
    private void create(Path binaries, Path cluster, Path passwordFile) throws IOException {
        Path draft = Files.createTempDirectory(cluster.getParent(), "draft");
        Process initdb = start(List.of(
                binaries.resolve("initdb").toString(),
                "--pgdata=" + draft,
                "--username=" + USER,
                "--pwfile=" + passwordFile,
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=C"));
        if (initdb.onExit().join().exitValue() != 0) {
            throw failure();
        }
        Files.move(draft, cluster);
    }

    private Process start(List<String> command) throws IOException {
        // Its own session keeps Ctrl-C from ending it before the service. It refuses to run as root, and
        // in a user namespace it has none of root's capabilities.
        boolean root = Files.getAttribute(Path.of("/proc/self"), "unix:uid").equals(0);
        List<String> prefix = root ? List.of("setsid", "--wait", "unshare", "--user") : List.of("setsid", "--wait");
        return new ProcessBuilder(
                        Stream.concat(prefix.stream(), command.stream()).toList())
                .directory(new File("/"))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
    }

    /** The server of a service that was killed may still be shutting down. */
    private static void awaitPredecessor(Path cluster) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (inUse(cluster) && System.nanoTime() < deadline) {
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
        }
    }

    private static boolean inUse(Path cluster) {
        try {
            String pid = Files.readString(cluster.resolve("postmaster.pid"))
                    .lines()
                    .findFirst()
                    .orElse("");
            return pid.matches("\\d+") && Files.isSameFile(Path.of("/proc", pid, "cwd"), cluster);
        } catch (IOException e) {
            return false;
        }
    }

    /** The one that it had last time if that is free, since other processes may have been given it. */
    private static int choosePort(Path cluster) throws IOException {
        try {
            Matcher last = Pattern.compile("\"-p\" \"(\\d{1,5})\"")
                    .matcher(Files.readString(cluster.resolve("postmaster.opts")));
            return freePort(last.find() ? Integer.parseInt(last.group(1)) : 0);
        } catch (IOException e) {
            return freePort(0);
        }
    }

    private static int freePort(int wanted) throws IOException {
        try (ServerSocket socket = new ServerSocket(wanted, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private void awaitReady() throws IOException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            try {
                database.dataSource().getConnection().close();
                return;
            } catch (SQLException e) {
                if (!server.isAlive() || System.nanoTime() > deadline || "28P01".equals(e.getSQLState())) {
                    IOException failure = failure();
                    close();
                    throw failure;
                }
                LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
            }
        }
    }

    private IOException failure() throws IOException {
        return new IOException(Files.readString(log, ISO_8859_1)
                .lines()
                .filter(line -> line.matches("(?i).*(fatal|error|unshare).*"))
                .findFirst()
                .orElse("see " + log));
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        server.getOutputStream().close();
        server.onExit()
                .completeOnTimeout(server, PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
    }
}
