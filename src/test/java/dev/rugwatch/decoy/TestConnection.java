package dev.rugwatch.decoy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.rugwatch.ecosystem.npm.NpmGateway;
import dev.rugwatch.extract.text.Decoder;
import dev.rugwatch.extract.text.Opacity;
import dev.rugwatch.recording.WireEvent;
import dev.rugwatch.reply.Hints;
import dev.rugwatch.reply.JsonReplies;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.List;
import java.util.Random;

/** One connection to the stand-in internet, with no socket. Text is one character for each byte. */
final class TestConnection {
    private static final CertificateAuthority AUTHORITY = new CertificateAuthority();

    final Peer peer;
    private final EmbeddedChannel channel = new EmbeddedChannel();

    TestConnection(int port) {
        WireLog log = new WireLog();
        peer = new Peer(
                "db.example",
                port,
                new Internet(
                        log,
                        new Resolver(log),
                        AUTHORITY,
                        new NpmGateway(null, "registry.test", null),
                        new Replies(List.of(), new JsonReplies(() -> Hints.NONE)),
                        new Passwords(),
                        "bait",
                        () -> false));
        channel.freezeTime();
        channel.pipeline().addLast(new ProtocolDetector(peer, false));
    }

    static String noise(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return new String(bytes, ISO_8859_1);
    }

    /** Returns the reply. */
    String send(String bytes) {
        channel.writeInbound(Unpooled.copiedBuffer(bytes, ISO_8859_1));
        StringBuilder reply = new StringBuilder();
        for (ByteBuf part = channel.readOutbound(); part != null; part = channel.readOutbound()) {
            reply.append(part.toString(ISO_8859_1));
            part.release();
        }
        return reply.toString();
    }

    String canary() {
        return peer.content().canary();
    }

    /** Raw data, and the bodies of requests. */
    String recorded() {
        return peer.log().events().stream()
                .map(event -> switch (event.message()) {
                    case WireEvent.Bytes bytes -> bytes.data();
                    case WireEvent.Request request -> request.body();
                    default -> "";
                })
                .collect(joining());
    }

    boolean isUnreadable() {
        return Opacity.opaque(recorded(), new Decoder());
    }
}
