package dev.rugwatch.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.primitives.Bytes;
import dev.rugwatch.testing.FuzzInput;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;

/** All that a server writes to stdout. */
public final class FramingFuzzer {
    private static final String LAST = "the last notification";

    private FramingFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws InterruptedException {
        byte[] stdout = Bytes.concat(
                new FuzzInput(data).bytes(),
                ("\n{\"jsonrpc\": \"2.0\", \"method\": \"" + LAST + "\"}").getBytes(UTF_8));

        List<String> heard = read(stdout, stdout.length);

        assertThat(heard).as("nothing before it stops the reader").endsWith(LAST);
        assertThat(read(stdout, 7)).as("where reads end makes no difference").isEqualTo(heard);
    }

    private static List<String> read(byte[] stdout, int bytesAtOnce) throws InterruptedException {
        Heard heard = new Heard(new ArrayList<>());
        CountDownLatch closed = new CountDownLatch(1);
        InputStream pipe = new ByteArrayInputStream(stdout) {
            @Override
            public synchronized int read(byte[] buffer, int offset, int length) {
                return super.read(buffer, offset, Math.min(length, bytesAtOnce));
            }

            @Override
            public void close() {
                closed.countDown();
            }
        };
        try (RpcChannel _ = RpcChannel.open(new StdioTransport(pipe, OutputStream.nullOutputStream()), heard)) {
            closed.await();
        }
        return heard.methods();
    }

    private record Heard(List<String> methods) implements RpcChannel.Listener {
        @Override
        public Optional<JsonNode> onRequest(String method, JsonNode params) {
            methods.add(method + params);
            return Optional.of(params);
        }

        @Override
        public void onNotification(String method) {
            methods.add(method);
        }

        @Override
        public void onGap(String what) {}
    }
}
