package dev.rugwatch.decoy;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;

/** Answers length-prefixed DNS questions. */
final class DnsOverTcp extends SimpleChannelInboundHandler<ByteBuf> {
    private final Peer peer;

    DnsOverTcp(Peer peer) {
        this.peer = peer;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf question) {
        peer.internet()
                .resolver()
                .answer(ByteBufUtil.getBytes(question))
                .ifPresentOrElse(
                        answer -> {
                            UnreadBytes.understood(context);
                            Wire.send(
                                    context,
                                    Unpooled.buffer().writeShort(answer.length).writeBytes(answer));
                        },
                        () -> Wire.close(context));
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        Wire.close(context);
    }
}
