package dev.rugwatch.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.rugwatch.model.PlainText;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;

/** Keeps the end of a stream that may be endless. */
public final class OutputTail {
    private static final int KEPT_BYTES = 64 << 10;

    private final StringBuilder bytes = new StringBuilder();
    private final Thread reader;

    public OutputTail(InputStream stream) {
        reader = Thread.ofPlatform().name("sandbox-output").daemon().start(() -> {
            byte[] buffer = new byte[16 << 10];
            try (stream) {
                for (int count = stream.read(buffer); count >= 0; count = stream.read(buffer)) {
                    append(new String(buffer, 0, count, ISO_8859_1));
                }
            } catch (IOException e) {
                // What was read until the sandbox ended is all there is.
            }
        });
    }

    private synchronized void append(String more) {
        bytes.append(more);
        bytes.delete(0, Math.max(0, bytes.length() - KEPT_BYTES));
    }

    /** Waits briefly for the stream to end, which a lingering process can put off. */
    public String text() {
        Uninterruptibles.joinUninterruptibly(reader, Duration.ofMillis(200));
        synchronized (this) {
            return PlainText.fromBytes(bytes.toString());
        }
    }
}
