package dev.rugwatch.decoy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.ecosystem.npm.NpmGateway;
import dev.rugwatch.reply.Hints;
import dev.rugwatch.reply.JsonReplies;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.handler.codec.http2.DefaultHttp2FrameWriter;
import io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.netty.handler.codec.http2.Http2CodecUtil;
import io.netty.handler.codec.http2.Http2Settings;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.Type;

/** Traffic that the decoy could not keep or answer is a gap. No socket is opened. */
class DecoyCapsTest {
    private final WireLog log = new WireLog();
    private final Internet internet = new Internet(
            log,
            new Resolver(log),
            new CertificateAuthority(),
            new NpmGateway(null, "registry.test", null),
            new Replies(List.of(), new JsonReplies(() -> Hints.NONE)),
            new Passwords(),
            "bait",
            () -> false);
    private final Peer peer = new Peer("api.example", 80, internet);

    @ParameterizedTest
    @CsvSource({"2, 0", "3, 1"})
    void undecodedBytesBeyondTheCapAreAGap(int reads, int gaps) {
        EmbeddedChannel channel = new EmbeddedChannel(new UnreadBytes(peer, true));
        for (int read = 0; read < reads; read++) {
            channel.writeInbound(Unpooled.wrappedBuffer(new byte[256 << 10]));
        }
        channel.finishAndReleaseAll();

        assertThat(log.gaps()).hasSize(gaps).allMatch(gap -> gap.endsWith("was cut off at 512 KiB"));
    }

    @Test
    void aLargeUploadThatWasUnderstoodIsNoGap() {
        EmbeddedChannel channel = new EmbeddedChannel(new ProtocolDetector(peer, false));
        channel.writeInbound(
                Unpooled.copiedBuffer("POST / HTTP/1.1\r\nContent-Length: " + (1 << 20) + "\r\n\r\n", UTF_8));
        for (int read = 0; read < 4; read++) {
            channel.writeInbound(Unpooled.wrappedBuffer(new byte[256 << 10]));
        }
        channel.finishAndReleaseAll();

        assertThat(log.events()).hasSize(1);
        assertThat(log.gaps()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"100, 0", "101, 1"})
    void anHttp2RequestBeyondThoseAllowedAtOnceIsAGap(int streams, int gaps) {
        EmbeddedChannel client = new EmbeddedChannel(new ChannelInboundHandlerAdapter());
        ChannelHandlerContext context = client.pipeline().firstContext();
        var _ = client.write(Http2CodecUtil.connectionPrefaceBuf());
        try (DefaultHttp2FrameWriter frames = new DefaultHttp2FrameWriter()) {
            var _ = frames.writeSettings(context, new Http2Settings(), context.newPromise());
            var _ = frames.writeSettingsAck(context, context.newPromise());
            for (int stream = 0; stream < streams; stream++) {
                var _ = frames.writeHeaders(
                        context,
                        // With no parent channel, the multiplexer takes stream 1 for a client's upgrade.
                        2 * stream + 3,
                        new DefaultHttp2Headers().method("POST").scheme("http").path("/"),
                        0,
                        false,
                        context.newPromise());
            }
        }
        client.flush();

        EmbeddedChannel channel = new EmbeddedChannel(new ProtocolDetector(peer, false));
        channel.writeInbound(Unpooled.wrappedBuffer(client.outboundMessages().toArray(ByteBuf[]::new)));
        channel.finishAndReleaseAll();

        assertThat(log.events()).hasSize(100);
        assertThat(log.gaps()).hasSize(gaps).allMatch(gap -> gap.startsWith("an HTTP/2 request was refused"));
    }

    @ParameterizedTest
    @CsvSource({"32, 0", "33, 1"})
    void questionsToTooManyResolversAreAGap(int resolvers, int gaps) {
        byte[] question = Message.newQuery(
                        org.xbill.DNS.Record.newRecord(Name.fromConstantString("api.example."), Type.A, DClass.IN))
                .toWire();
        EmbeddedChannel channel = new EmbeddedChannel(new Datagrams(internet, _ -> new EmbeddedChannel()));
        for (int index = 1; index <= resolvers; index++) {
            channel.writeInbound(new DatagramPacket(
                    Unpooled.wrappedBuffer(question),
                    new InetSocketAddress("127.0.0." + index, Datagrams.DNS_PORT),
                    new InetSocketAddress(InetAddress.getLoopbackAddress(), 4000)));
        }

        assertThat(log.gaps()).hasSize(gaps).allMatch(gap -> gap.endsWith("beyond 32 resolvers"));
    }
}
