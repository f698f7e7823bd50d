package dev.rugwatch.decoy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.ecosystem.npm.NpmGateway;
import dev.rugwatch.recording.WireEvent;
import dev.rugwatch.reply.Hints;
import dev.rugwatch.reply.JsonReplies;
import dev.rugwatch.testing.FuzzInput;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Sections: a protocol, or anything else to have it detected, and then each read from the client. */
public final class SessionsFuzzer {
    private static final CertificateAuthority AUTHORITY = new CertificateAuthority();

    private SessionsFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        FuzzInput input = new FuzzInput(data);
        String protocol = input.text();
        WireLog log = new WireLog();
        // Only a connection to the gateway's own host would reach its registry.
        RegistryGateway gateway = new NpmGateway(null, "registry.test", null);
        Peer peer = new Peer(
                "api.example",
                protocol.equals("dns") ? 53 : 80,
                new Internet(
                        log,
                        new Resolver(log),
                        AUTHORITY,
                        gateway,
                        new Replies(List.of(), new JsonReplies(() -> Hints.NONE)),
                        new Passwords(),
                        "bait",
                        () -> false));
        ChannelHandler session = switch (protocol) {
            case "imap" -> new Strict(peer, new ImapSession(peer));
            case "mysql" -> new Strict(peer, new MysqlSession(peer));
            case "postgres" -> new Strict(peer, new PostgresSession(peer));
            case "redis" -> new Strict(peer, new RedisSession(peer));
            case "mongodb" -> new Strict(peer, new MongoSession(peer));
            case "bolt" -> new Strict(peer, new BoltSession(peer));
            case "smtp" -> new SmtpSession(peer);
            default -> new ProtocolDetector(peer, false);
        };
        String sent = send(input, session);
        assertThat(log.quietFor(Duration.ofDays(-1)))
                .as("no reply is still owed")
                .isTrue();
        assertThat(log.events().stream()
                        .mapToLong(event -> event.message().toString().length())
                        .sum())
                .as("the size of the record")
                .isLessThan(64L << 20);
        if (session instanceof Strict strict) {
            assertThat(strict.failures).isEmpty();
            assertThat(log.events().stream()
                            .map(event -> event.message() instanceof WireEvent.Bytes bytes ? bytes.data() : "")
                            .collect(joining()))
                    .isEqualTo(strict.transcripts + sent.substring(strict.transcribed));
        } else if (session instanceof ProtocolDetector && !sent.isEmpty() && !sent.startsWith("PRI * HTTP/2")) {
            assertThat(log.events()).as("what is on record").isNotEmpty();
        }
    }

    private static String send(FuzzInput input, ChannelHandler session) {
        EmbeddedChannel channel = new EmbeddedChannel();
        // No timer may fire, or an input would not always take the same path.
        channel.freezeTime();
        channel.pipeline().addLast(session);
        StringBuilder sent = new StringBuilder();
        while (input.hasMore() && channel.isOpen()) {
            String read = input.raw();
            sent.append(read);
            channel.writeInbound(Unpooled.copiedBuffer(read, ISO_8859_1));
            channel.releaseOutbound();
        }
        channel.finishAndReleaseAll();
        return sent.toString();
    }

    /** Keeps the exceptions that a conversation would meet by hanging up. */
    private static final class Strict extends Conversation {
        private final Conversation real;
        private final List<Throwable> failures = new ArrayList<>();
        private final StringBuilder transcripts = new StringBuilder();
        /** How many bytes the transcripts stand for. */
        private int transcribed;

        Strict(Peer peer, Conversation real) {
            super(peer);
            this.real = real;
        }

        @Override
        int lengthOf(ByteBuf bytes) {
            return watched(() -> real.lengthOf(bytes));
        }

        @Override
        String transcript(String message) {
            String transcript = watched(() -> real.transcript(message));
            transcripts.append(transcript);
            transcribed += message.length();
            return transcript;
        }

        @Override
        String answer(String message) {
            return watched(() -> real.answer(message));
        }

        private <T> T watched(Supplier<T> step) {
            try {
                return step.get();
            } catch (RuntimeException | Error e) {
                failures.add(e);
                throw e;
            }
        }
    }
}
