package dev.rugwatch.decoy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rugwatch.recording.Endpoint;
import dev.rugwatch.recording.WireEvent;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.io.IOException;
import java.util.Optional;

/** Keeps what a decoder was given and did not turn into a message, so that malformed traffic hides nothing. */
final class UnreadBytes extends ChannelInboundHandlerAdapter {
    private static final int MOST_KEPT = 512 << 10;

    private final Peer peer;
    private final StringBuilder pending = new StringBuilder();
    private boolean worthKeeping;
    private boolean cutOff;
    private long since;

    /** @param keepLeftovers false for a protocol whose own bookkeeping would be left over */
    UnreadBytes(Peer peer, boolean keepLeftovers) {
        this.peer = peer;
        worthKeeping = keepLeftovers;
    }

    /** Goes last in a pipeline. */
    static final class OnFailure extends ChannelInboundHandlerAdapter {
        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            // A reset is how a client that exits leaves.
            if (!(cause instanceof IOException)) {
                of(context).ifPresent(unread -> unread.worthKeeping = true);
            }
            Wire.close(context);
        }
    }

    private static Optional<UnreadBytes> of(ChannelHandlerContext context) {
        Channel connection = context.channel() instanceof io.netty.handler.codec.http2.Http2StreamChannel stream
                ? stream.parent()
                : context.channel();
        return Optional.ofNullable(connection.pipeline().get(UnreadBytes.class));
    }

    /** Says that all that came so far is on record. */
    static void understood(ChannelHandlerContext context) {
        of(context).ifPresent(unread -> {
            unread.pending.setLength(0);
            unread.cutOff = false;
        });
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof ByteBuf bytes && pending.length() < MOST_KEPT) {
            since = pending.isEmpty() ? System.nanoTime() : since;
            pending.append(bytes.toString(ISO_8859_1));
        } else if (message instanceof ByteBuf) {
            cutOff = true;
        }
        context.fireChannelRead(message);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        context.fireChannelInactive();
        if (worthKeeping && cutOff) {
            peer.log().gap("traffic that could not be decoded was cut off at " + (MOST_KEPT >> 10) + " KiB");
        }
        if (worthKeeping && !pending.isEmpty() && peer.log().reserve(pending.length())) {
            peer.record(since, new WireEvent.Bytes(Endpoint.TCP, pending.toString()));
        }
    }
}
