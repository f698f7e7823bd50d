package dev.rugwatch.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.rugwatch.model.RugwatchException;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Talks to a sandbox's first process; `sandbox-image/init.c` gives the protocol. */
final class Init implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int KILLED = 137;
    private static final String ENDED = "ended";

    private final Path process;
    private final SocketChannel channel;
    private final BlockingQueue<String> replies = new LinkedBlockingQueue<>();
    private final Map<Integer, CompletableFuture<Integer>> running = new ConcurrentHashMap<>();
    private volatile CompletableFuture<Integer> nextExit = new CompletableFuture<>();
    private volatile boolean empty = true;
    private volatile boolean ended;

    /** Connects before any package code has run, while the socket's path can still be trusted. */
    Init(Path process) throws IOException {
        this.process = process;
        channel = connect(UnixDomainSocketAddress.of(process.resolve("root/tmp/.init")));
        Thread.ofPlatform().name("sandbox-init").daemon().start(this::readNotices);
    }

    private SocketChannel connect(UnixDomainSocketAddress address) throws IOException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            try {
                return SocketChannel.open(address);
            } catch (IOException e) {
                if (System.nanoTime() > deadline || !Files.exists(process)) {
                    throw e;
                }
                LockSupport.parkNanos(2_000_000);
            }
        }
    }

    private void readNotices() {
        try (BufferedReader lines = new BufferedReader(Channels.newReader(channel, UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                List<String> words = Splitter.on(' ').splitToList(line);
                switch (words.getFirst()) {
                    case "empty" -> empty = true;
                    case "exited" ->
                        Optional.ofNullable(running.remove(Integer.valueOf(words.get(1))))
                                .ifPresent(exit -> exit.complete(Integer.valueOf(words.get(2))));
                    case "spawned" -> {
                        empty = false;
                        running.put(Integer.valueOf(words.get(1)), nextExit);
                        replies.add(line);
                    }
                    default -> replies.add(line);
                }
            }
        } catch (IOException e) {
            // The same as the end of the stream: the sandbox is gone.
        } finally {
            ended = true;
            empty = true;
            running.values().forEach(exit -> exit.complete(KILLED));
            replies.add(ENDED);
        }
    }

    synchronized SandboxProcess spawn(Command command) {
        List<String> pipes = request(List.of("pipes"));
        try {
            OutputStream stdin =
                    new FileOutputStream(process.resolve("fd/" + pipes.get(1)).toFile());
            InputStream stdout =
                    new FileInputStream(process.resolve("fd/" + pipes.get(2)).toFile());
            InputStream stderr =
                    new FileInputStream(process.resolve("fd/" + pipes.get(3)).toFile());
            List<String> words = new ArrayList<>(List.of(
                    "spawn",
                    command.directory(),
                    String.valueOf(command.arguments().size())));
            words.addAll(command.arguments());
            command.environment().forEach((name, value) -> words.add(name + "=" + value));
            CompletableFuture<Integer> exit = new CompletableFuture<>();
            nextExit = exit;
            try {
                // Buffering also keeps readAllBytes from seeking, which a pipe cannot do.
                return new SandboxProcess(
                        Integer.parseInt(request(words).get(1)),
                        stdin,
                        new BufferedInputStream(stdout),
                        new BufferedInputStream(stderr),
                        exit);
            } catch (RuntimeException e) {
                try (stdin;
                        stdout;
                        stderr) {
                    throw e;
                }
            }
        } catch (IOException e) {
            throw new SandboxEndedException("the sandbox ended early");
        }
    }

    synchronized void signal(int pid, int signal) {
        request(List.of("signal", String.valueOf(pid), String.valueOf(signal)));
    }

    private List<String> request(List<String> words) {
        byte[] body = words.stream()
                .map(word -> word.replace("\0", "") + "\0")
                .collect(joining())
                .getBytes(UTF_8);
        ByteBuffer message = ByteBuffer.allocate(Integer.BYTES + body.length)
                .order(ByteOrder.nativeOrder())
                .putInt(body.length)
                .put(body)
                .flip();
        String reply;
        try {
            while (message.hasRemaining()) {
                channel.write(message);
            }
            reply = replies.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (IOException e) {
            ended = true;
            reply = ENDED;
        } catch (InterruptedException e) {
            throw RugwatchException.interrupted();
        }
        if (reply == null || reply.equals(ENDED)) {
            throw new SandboxEndedException("the sandbox ended early");
        }
        if (reply.startsWith("failed")) {
            throw new SandboxEndedException("the sandbox ran out of processes or memory");
        }
        return Splitter.on(' ').splitToList(reply);
    }

    synchronized boolean answers() {
        try {
            signal(1, 0);
            return true;
        } catch (SandboxEndedException e) {
            return false;
        }
    }

    boolean empty() {
        return empty;
    }

    boolean ended() {
        return ended;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
