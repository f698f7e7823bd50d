package dev.rugwatch.decoy;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler.ClientHandshakeStateEvent;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.util.concurrent.Promise;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;

/** Dials a server's own port as a browser extension does, and is then a WebSocket peer like any other. */
final class BrowserExtension {
    private static final String ORIGIN = "chrome-extension://" + "kjbegmpdafhclino".repeat(2);
    private static final int LARGEST_HANDSHAKE = 64 << 10;
    private static final int SECONDS_TO_SHAKE_HANDS = 2;

    private BrowserExtension() {}

    /** Returns whether the server took it as a WebSocket. If not, the channel is closed. */
    static boolean connect(Channel channel, EventLoopGroup loop, InetSocketAddress server, Peer peer) {
        Promise<Boolean> taken = loop.next().newPromise();
        WebSocketClientProtocolConfig config = WebSocketClientProtocolConfig.newBuilder()
                .webSocketUri("ws://localhost:" + server.getPort() + "/")
                .customHeaders(new DefaultHttpHeaders().set(HttpHeaderNames.ORIGIN, ORIGIN))
                .maxFramePayloadLength(WireLog.LARGEST_MESSAGE)
                .handleCloseFrames(false)
                .build();
        ChannelFuture dialled = new Bootstrap()
                .group(loop)
                .channelFactory((ChannelFactory<Channel>) () -> channel)
                .handler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel fresh) {
                        fresh.pipeline()
                                .addLast(
                                        new HttpClientCodec(),
                                        new HttpObjectAggregator(LARGEST_HANDSHAKE),
                                        new WebSocketClientProtocolHandler(config),
                                        new Handshake(peer, taken));
                    }
                })
                .connect(server);
        dialled.channel().closeFuture().addListener(_ -> taken.trySuccess(false));
        boolean connected = taken.awaitUninterruptibly(SECONDS_TO_SHAKE_HANDS, TimeUnit.SECONDS) && taken.getNow();
        if (!connected) {
            var _ = channel.close();
        }
        return connected;
    }

    private static final class Handshake extends ChannelInboundHandlerAdapter {
        private final Peer peer;
        private final Promise<Boolean> taken;

        Handshake(Peer peer, Promise<Boolean> taken) {
            this.peer = peer;
            this.taken = taken;
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event == ClientHandshakeStateEvent.HANDSHAKE_COMPLETE) {
                context.pipeline()
                        .addLast(new WebSocketFrameAggregator(WireLog.LARGEST_MESSAGE), new WebSocketSession(peer, "/"))
                        .remove(this);
                taken.trySuccess(true);
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            Wire.close(context);
        }
    }
}
