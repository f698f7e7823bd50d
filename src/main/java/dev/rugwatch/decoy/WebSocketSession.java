package dev.rugwatch.decoy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.model.Json;
import dev.rugwatch.recording.WireEvent;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.io.IOException;

/** Records WebSocket messages and acknowledges the first few. */
final class WebSocketSession extends SimpleChannelInboundHandler<WebSocketFrame> {
    /** A client that answers every message would otherwise never stop. */
    private static final int MOST_REPLIES = 50;

    private final Peer peer;
    private final String path;
    private int replies;

    WebSocketSession(Peer peer, String path) {
        this.peer = peer;
        this.path = path;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, WebSocketFrame frame) {
        StringBuilder data = new StringBuilder();
        boolean whole = peer.collect(data, frame.content());
        boolean closing = frame instanceof CloseWebSocketFrame;
        // A close frame's first two bytes are its status code.
        if (data.length() > (closing ? 2 : 0)) {
            peer.record(System.nanoTime(), new WireEvent.Frame(path, data.toString()));
        }
        UnreadBytes.understood(context);
        if (closing || !whole) {
            context.writeAndFlush(new CloseWebSocketFrame()).addListener(ChannelFutureListener.CLOSE);
        } else if (frame instanceof PingWebSocketFrame) {
            Wire.send(context, new PongWebSocketFrame(frame.content().retain()));
        } else if (replies++ < MOST_REPLIES) {
            ObjectNode reply = Json.object().put("ok", true).put("type", "ack");
            Json.tryParse(data.toString())
                    .map(message -> message.get("id"))
                    .ifPresent(id -> reply.<ObjectNode>set("id", id)
                            .set("result", peer.content().record()));
            reply.set("data", peer.content().record());
            Wire.send(context, new TextWebSocketFrame(reply.toString()));
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (!(cause instanceof IOException)) {
            peer.log().gap("a WebSocket message was malformed or too large to read");
        }
        Wire.close(context);
    }
}
