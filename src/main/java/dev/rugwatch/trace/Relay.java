package dev.rugwatch.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.rugwatch.model.RugwatchException;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries the protocol between the client and a server that the launcher holds back at two named pipes. */
final class Relay {
    private static final int LONGEST_LINE_READ = 16 << 20;
    private static final Duration POLL = Duration.ofMillis(5);

    private final Path pipes;
    private final InputStream fromServer;
    private @Nullable Thread replies;
    private volatile boolean passingOn;

    private Relay(Path pipes, InputStream fromServer) {
        this.pipes = pipes;
        this.fromServer = fromServer;
    }

    /** Returns once the launcher has nothing left to do but start the server. */
    static Relay meet(Path pipes, int server) {
        return new Relay(
                pipes,
                whileRunning(
                        server, () -> new FileInputStream(pipes.resolve("out").toFile())));
    }

    /** Opening a pipe waits for its other end, which a signal may have ended. */
    private static <T> T whileRunning(int server, Callable<T> opening) {
        FutureTask<T> opened = new FutureTask<>(opening);
        Thread thread = Thread.ofPlatform().daemon().start(opened);
        for (boolean running = true;
                !opened.isDone();
                running = RunningProcess.find(server).isPresent()) {
            Uninterruptibles.joinUninterruptibly(thread, Duration.ofMillis(200));
            if (!running && !opened.isDone()) {
                throw new RugwatchException("the server ended before it could be traced");
            }
        }
        if (opened.state() == Future.State.FAILED) {
            throw new RugwatchException("cannot reach the server", opened.exceptionNow());
        }
        return opened.resultNow();
    }

    /** Lets the server start. The launcher knows by the pipes being gone that it has. */
    void release(int server, Calls calls) throws IOException {
        OutputStream toServer = whileRunning(
                server, () -> new FileOutputStream(pipes.resolve("in").toFile()));
        Files.deleteIfExists(pipes.resolve("in"));
        Files.deleteIfExists(pipes.resolve("out"));
        Thread.ofPlatform()
                .name("requests")
                .daemon()
                .start(() -> carry(new FileInputStream(FileDescriptor.in), toServer, calls::onRequest, _ -> {}));
        replies = Thread.ofPlatform()
                .name("replies")
                .daemon()
                .start(() -> carry(
                        fromServer,
                        new FileOutputStream(FileDescriptor.out),
                        calls::onReply,
                        busy -> passingOn = busy));
    }

    /** A line is noted before its end is passed on, so that nothing that it causes can come first. */
    private static void carry(InputStream from, OutputStream to, Consumer<String> lines, Consumer<Boolean> busy) {
        byte[] buffer = new byte[64 << 10];
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        try (from;
                to) {
            for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
                busy.accept(true);
                int start = 0;
                for (int index = 0; index < count; index++) {
                    if (buffer[index] == '\n') {
                        line.write(buffer, start, index - start);
                        lines.accept(line.toString(UTF_8));
                        line.reset();
                        start = index + 1;
                    }
                }
                if (line.size() < LONGEST_LINE_READ) {
                    line.write(buffer, start, count - start);
                }
                to.write(buffer, 0, count);
                busy.accept(false);
            }
        } catch (IOException e) {
            // One side has closed, and the other now finds the same.
        }
    }

    /** Waits until the client has all that the server wrote. A process that it left may hold the pipe open for good. */
    void finish() {
        int quiet = 0;
        while (replies != null && replies.isAlive() && quiet < 40) {
            quiet = passingOn ? 0 : quiet + 1;
            Uninterruptibles.joinUninterruptibly(replies, POLL);
        }
    }
}
