package dev.rugwatch.decoy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http2.Http2FrameCodecBuilder;
import io.netty.handler.codec.http2.Http2MultiplexHandler;
import io.netty.handler.codec.http2.Http2Settings;
import io.netty.handler.codec.http2.Http2StreamFrameToHttpObjectCodec;
import io.netty.handler.ssl.SslHandler;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Chooses a protocol from a connection's first bytes, on any port, and greets a client that waits. */
final class ProtocolDetector extends ByteToMessageDecoder {
    private static final Pattern REQUEST_START = Pattern.compile("[A-Z]{3,10} (/|\\*|https?:|[\\w.-]+:\\d)");
    private static final int LONGEST_HEADERS = 256 << 10;
    private static final int DNS_PORT = 53;
    /** Clients of these wait to be greeted, so only the port tells what they expect. */
    private static final Set<Integer> IMAP_PORTS = Set.of(143, 993);

    private static final int MYSQL_PORT = 3306;
    private static final long CHECK_MILLIS = 25;
    private static final int QUIET_CHECKS = 3;
    private static final int MOST_CHECKS = 200;

    private final Peer peer;
    private final boolean encrypted;
    private boolean waiting;

    ProtocolDetector(Peer peer, boolean encrypted) {
        this.peer = peer;
        this.encrypted = encrypted;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        SslHandler tls = context.pipeline().get(SslHandler.class);
        // A client that asked for HTTP may hold the connection open for later.
        if (tls == null || requireNonNullElse(tls.applicationProtocol(), "").isEmpty()) {
            waiting = true;
            peer.log().owe();
            greetIfSilent(context, 0, 0);
        }
    }

    /** Silence counts only while the sandbox has nothing to do: a slow client is not a waiting one. */
    private void greetIfSilent(ChannelHandlerContext context, int checks, int quietChecks) {
        if (!waiting) {
            return;
        }
        if (quietChecks >= QUIET_CHECKS || checks >= MOST_CHECKS) {
            context.pipeline()
                    .addLast(
                            IMAP_PORTS.contains(peer.port())
                                    ? new ImapSession(peer)
                                    : peer.port() == MYSQL_PORT ? new MysqlSession(peer) : new SmtpSession(peer));
            context.pipeline().remove(this);
        } else {
            var _ = context.executor()
                    .schedule(
                            () -> greetIfSilent(
                                    context,
                                    checks + 1,
                                    peer.internet().sandboxBusy().getAsBoolean() ? 0 : quietChecks + 1),
                            CHECK_MILLIS,
                            TimeUnit.MILLISECONDS);
        }
    }

    @Override
    protected void handlerRemoved0(ChannelHandlerContext context) {
        if (waiting) {
            waiting = false;
            peer.log().answered();
        }
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        String start = in.toString(in.readerIndex(), Math.min(in.readableBytes(), 300), ISO_8859_1);
        ChannelPipeline pipeline = context.pipeline();
        // A MongoDB message begins with its length, which can look like the start of TLS.
        if (MongoMessage.opens(start)) {
            pipeline.addLast(new MongoSession(peer));
        } else if (!encrypted && start.startsWith("\u0016\u0003")) {
            TlsWatcher.install(pipeline, peer, () -> pipeline.addLast(new ProtocolDetector(peer, true)));
        } else if (start.startsWith("PRI * HTTP/2")) {
            pipeline.addLast(
                    new UnreadBytes(peer, false),
                    Http2FrameCodecBuilder.forServer()
                            .frameLogger(new RefusedStreams(peer.log()))
                            .initialSettings(Http2Settings.defaultSettings()
                                    .maxHeaderListSize(LONGEST_HEADERS)
                                    .maxConcurrentStreams(100))
                            .build(),
                    new Http2MultiplexHandler(new ChannelInitializer<>() {
                        @Override
                        protected void initChannel(Channel stream) {
                            stream.pipeline()
                                    .addLast(
                                            new Http2StreamFrameToHttpObjectCodec(true),
                                            new HttpSession(peer, encrypted));
                        }
                    }),
                    new UnreadBytes.OnFailure());
        } else if (REQUEST_START.matcher(start).lookingAt() && (!start.contains("\n") || start.contains(" HTTP/"))) {
            pipeline.addLast(
                    new UnreadBytes(peer, true),
                    new HttpServerCodec(new HttpDecoderConfig()
                            .setMaxInitialLineLength(LONGEST_HEADERS)
                            .setMaxHeaderSize(LONGEST_HEADERS)),
                    new HttpSession(peer, encrypted));
        } else if (peer.port() == DNS_PORT && in.readableBytes() >= 2 && in.getUnsignedShort(in.readerIndex()) < 512) {
            pipeline.addLast(
                    new UnreadBytes(peer, true),
                    new LengthFieldBasedFrameDecoder(1 << 16, 0, 2, 0, 2),
                    new DnsOverTcp(peer));
        } else if (PostgresSession.opens(start)) {
            pipeline.addLast(new PostgresSession(peer));
        } else if (BoltSession.opens(start)) {
            pipeline.addLast(new BoltSession(peer));
        } else if (RedisSession.opens(start)) {
            pipeline.addLast(new RedisSession(peer));
        } else {
            pipeline.addLast(new RawSession(peer, false));
        }
        pipeline.remove(this);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        Wire.close(context);
    }
}
