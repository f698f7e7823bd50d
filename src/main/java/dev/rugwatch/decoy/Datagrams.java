package dev.rugwatch.decoy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rugwatch.recording.Endpoint;
import dev.rugwatch.recording.WireEvent;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Answers DNS on port 53 of any address, and records every other datagram. */
final class Datagrams extends SimpleChannelInboundHandler<DatagramPacket> {
    static final int DNS_PORT = 53;
    private static final int MOST_RESOLVERS = 32;

    private final Internet internet;
    private final Function<InetSocketAddress, Channel> bind;
    private final Map<InetSocketAddress, Channel> resolvers = new HashMap<>();

    /** @param bind opens a socket in the sandbox, since a reply must come from the address that was asked */
    Datagrams(Internet internet, Function<InetSocketAddress, Channel> bind) {
        this.internet = internet;
        this.bind = bind;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
        InetSocketAddress asked = packet.recipient();
        byte[] bytes = ByteBufUtil.getBytes(packet.content());
        Optional<byte[]> answer =
                asked.getPort() == DNS_PORT ? internet.resolver().answer(bytes) : Optional.empty();
        if (answer.isPresent()) {
            Channel from = asked.equals(context.channel().localAddress())
                    ? context.channel()
                    : resolvers.size() < MOST_RESOLVERS ? resolvers.computeIfAbsent(asked, bind) : resolvers.get(asked);
            if (from == null) {
                internet.log().gap("DNS questions went unanswered beyond " + MOST_RESOLVERS + " resolvers");
            } else {
                // Queued behind the bind of a socket that was opened just now.
                context.executor()
                        .execute(() -> from.writeAndFlush(
                                        new DatagramPacket(Unpooled.wrappedBuffer(answer.get()), packet.sender()),
                                        from.voidPromise())
                                .isDone());
            }
        } else if (internet.log().reserve(bytes.length)) {
            // Only IPv4 datagrams say where they were going; the probe has the address of the others.
            boolean known = !asked.getAddress().isAnyLocalAddress();
            new Peer(
                            known ? internet.resolver().hostOf(asked.getAddress()) : "::",
                            known ? asked.getPort() : 0,
                            internet)
                    .record(System.nanoTime(), new WireEvent.Bytes(Endpoint.UDP, new String(bytes, ISO_8859_1)));
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        // One bad datagram must not close the socket for the rest.
    }
}
