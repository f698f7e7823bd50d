package dev.rugwatch.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** One message a line, over a server's stdin and stdout. */
public final class StdioTransport implements Transport {
    private static final int LONGEST_LINE = 16 << 20;
    private static final int LONGEST_BANNER = 8 << 10;
    private static final int MOST_QUEUED = 1_000;

    private final InputStream stdout;
    private final OutputStream stdin;
    // Empty asks the writer to close stdin.
    private final BlockingQueue<Optional<JsonNode>> outgoing = new LinkedBlockingQueue<>();
    private final StringBuilder banner = new StringBuilder();
    private volatile @Nullable Receiver receiver;

    public StdioTransport(InputStream stdout, OutputStream stdin) {
        this.stdout = stdout;
        this.stdin = stdin;
    }

    @Override
    public void open(Receiver receiver) {
        this.receiver = receiver;
        Thread.ofPlatform().name("mcp-reader").daemon().start(this::readLines);
        Thread.ofPlatform().name("mcp-writer").daemon().start(this::writeLines);
    }

    private Receiver receiver() {
        return requireNonNull(receiver, "the transport is not open");
    }

    @Override
    public void send(JsonNode message) {
        if (outgoing.size() >= MOST_QUEUED) {
            receiver().onGap("messages to the server were dropped because it had stopped reading");
        } else {
            outgoing.add(Optional.of(message));
        }
    }

    private void writeLines() {
        try (stdin) {
            for (Optional<JsonNode> next = outgoing.take(); next.isPresent(); next = outgoing.take()) {
                stdin.write((next.get() + "\n").getBytes(UTF_8));
                stdin.flush();
            }
        } catch (IOException | InterruptedException e) {
            // The server stopped reading; its requests end by time-out or with its stdout.
        }
    }

    private void readLines() {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        byte[] buffer = new byte[64 << 10];
        try (stdout) {
            for (int count = stdout.read(buffer); count >= 0; count = stdout.read(buffer)) {
                int start = 0;
                for (int index = 0; index < count; index++) {
                    if (buffer[index] == '\n') {
                        append(line, buffer, start, index);
                        onLine(line.toByteArray());
                        line.reset();
                        start = index + 1;
                    }
                }
                append(line, buffer, start, count);
            }
            onLine(line.toByteArray());
        } catch (IOException e) {
            // The same as the end of the stream.
        } finally {
            receiver().onEnd();
        }
    }

    private void append(ByteArrayOutputStream line, byte[] buffer, int from, int to) {
        if (line.size() + to - from > LONGEST_LINE) {
            receiver().onGap("a line on stdout was cut off at " + (LONGEST_LINE >> 20) + " MiB");
        } else {
            line.write(buffer, from, to - from);
        }
    }

    private void onLine(byte[] line) {
        String start = new String(line, 0, Math.min(line.length, LONGEST_BANNER), UTF_8)
                .replace("\uFEFF", "")
                .strip();
        JsonNode message = MissingNode.getInstance();
        try {
            message =
                    start.startsWith("{") || start.startsWith("[") ? WireJson.parse(line, receiver()::onGap) : message;
        } catch (StreamConstraintsException e) {
            receiver().onGap("a message could not be read: it is nested too deeply, or has too long a name or number");
        } catch (IOException e) {
            // Not JSON, so it is banner.
        }
        if (message.path(0).has("jsonrpc")) {
            message.forEach(receiver()::onMessage);
        } else if (message.has("jsonrpc") || (message.has("id") && (message.has("result") || message.has("error")))) {
            receiver().onMessage(message);
        } else if (!start.isEmpty()) {
            synchronized (banner) {
                banner.append(banner.length() < LONGEST_BANNER ? start + "\n" : "");
            }
        }
    }

    /** The start of what it has written that is no message. */
    public String banner() {
        synchronized (banner) {
            return banner.toString();
        }
    }

    /** Closes the server's stdin, once all that is queued has been written. */
    @Override
    public void close() {
        outgoing.add(Optional.empty());
    }
}
