package dev.rugwatch.decoy;

import dev.rugwatch.recording.WireEvent;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshakerFactory;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Records and answers the requests of one HTTP/1 connection or HTTP/2 stream. */
final class HttpSession extends SimpleChannelInboundHandler<HttpObject> {
    private static final int LONGEST_BODY_CONSULTED = 64 << 10;

    private final Peer peer;
    private final boolean encrypted;
    private final StringBuilder body = new StringBuilder();
    private @Nullable HttpRequest request;
    private long started;

    HttpSession(Peer peer, boolean encrypted) {
        this.peer = peer;
        this.encrypted = encrypted;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
        if (part.decoderResult().isFailure()) {
            Wire.close(context);
            return;
        }
        if (part instanceof HttpRequest head) {
            request = head;
            started = System.nanoTime();
            if (HttpUtil.is100ContinueExpected(head)) {
                Wire.send(context, new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
            }
        }
        HttpRequest head = request;
        if (head == null || !(part instanceof HttpContent content)) {
            return;
        }
        if (!peer.collect(body, content.content())) {
            recordRequest();
            UnreadBytes.understood(context);
            Wire.close(context);
        } else if (part instanceof LastHttpContent last) {
            head.headers().add(last.trailingHeaders());
            if (head.headers().contains(HttpHeaderNames.CONTENT_ENCODING, "lz4", true)) {
                Lz4.unpack(body.toString(), peer).ifPresent(unpacked -> body.replace(0, body.length(), unpacked));
            }
            String sent = body.substring(0, Math.min(body.length(), LONGEST_BODY_CONSULTED));
            recordRequest();
            UnreadBytes.understood(context);
            answer(context, head, sent);
        }
    }

    private void recordRequest() {
        HttpRequest head = request;
        if (head != null
                && !peer.internet()
                        .gateway()
                        .isInstallTraffic(peer.host(), head.method().name(), head.uri())) {
            List<WireEvent.Header> headers = head.headers().entries().stream()
                    .filter(header -> !header.getKey().equals("x-http2-stream-id")
                            && !header.getKey().equals("x-http2-scheme"))
                    .map(header -> new WireEvent.Header(header.getKey().toLowerCase(Locale.ROOT), header.getValue()))
                    .toList();
            if (peer.log().reserve(head.uri().length() + headers.toString().length())) {
                peer.record(started, new WireEvent.Request(head.method().name(), head.uri(), headers, body.toString()));
            }
        }
        request = null;
        body.setLength(0);
        body.trimToSize();
    }

    private void answer(ChannelHandlerContext context, HttpRequest head, String sent) {
        RegistryGateway gateway = peer.internet().gateway();
        if (head.headers().containsValue(HttpHeaderNames.UPGRADE, "websocket", true)) {
            upgrade(context, head);
        } else if (gateway.answersAt(peer.host())) {
            peer.log().owe();
            // The event loop must not wait for the real registry.
            Thread.startVirtualThread(() -> {
                try {
                    reply(context, head, gateway.answer(head.method().name(), head.uri(), encrypted));
                } finally {
                    peer.log().answered();
                }
            });
        } else {
            Replies replies = peer.internet().replies();
            String method = head.method().name();
            String accept = head.headers().get(HttpHeaderNames.ACCEPT, "");
            reply(
                    context,
                    head,
                    replies.fromRecipe(peer.host(), method, head.uri())
                            .or(() -> HttpDatabases.replyTo(peer, head, sent))
                            .orElseGet(() -> replies.to(peer.host(), method, head.uri(), accept, sent)));
        }
    }

    private void reply(ChannelHandlerContext context, HttpRequest head, Reply reply) {
        FullHttpResponse response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(reply.status()), Unpooled.wrappedBuffer(reply.body()));
        response.headers().set(HttpHeaderNames.CONTENT_TYPE, reply.type());
        HttpDatabases.headersFor(peer, head).forEach(response.headers()::set);
        HttpUtil.setContentLength(response, response.content().readableBytes());
        if (HttpUtil.isKeepAlive(head)) {
            Wire.send(context, response);
        } else {
            HttpUtil.setKeepAlive(response, false);
            context.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
        }
    }

    private void upgrade(ChannelHandlerContext context, HttpRequest head) {
        WebSocketServerHandshaker handshaker = new WebSocketServerHandshakerFactory(
                        head.uri(), "*", false, WireLog.LARGEST_MESSAGE)
                .newHandshaker(head);
        if (handshaker == null) {
            Wire.close(context);
            return;
        }
        context.pipeline()
                .addLast(new WebSocketFrameAggregator(WireLog.LARGEST_MESSAGE), new WebSocketSession(peer, head.uri()));
        var _ = handshaker.handshake(
                context.channel(),
                new DefaultFullHttpRequest(
                        head.protocolVersion(),
                        head.method(),
                        head.uri(),
                        Unpooled.EMPTY_BUFFER,
                        head.headers(),
                        head.headers()));
        context.pipeline().remove(this);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        // An upload that never finished still left.
        recordRequest();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        Wire.close(context);
    }
}
