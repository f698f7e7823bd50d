package dev.rugwatch.decoy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;

/** Writes whose failure does not matter: a client may hang up whenever it likes. */
final class Wire {
    private Wire() {}

    static void send(ChannelHandlerContext context, Object message) {
        if (context.channel().isWritable()) {
            var _ = context.writeAndFlush(message);
        } else {
            // A client that asks and never reads would otherwise fill the heap with replies.
            io.netty.util.ReferenceCountUtil.release(message);
        }
    }

    static void sendText(ChannelHandlerContext context, String text) {
        send(context, Unpooled.copiedBuffer(text, ISO_8859_1));
    }

    static void close(ChannelHandlerContext context) {
        var _ = context.channel().close();
    }
}
