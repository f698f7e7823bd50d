package dev.rugwatch.decoy;

import dev.rugwatch.recording.Endpoint;
import dev.rugwatch.recording.WireEvent;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Records a connection in a protocol that the decoy does not speak. */
final class RawSession extends SimpleChannelInboundHandler<ByteBuf> {
    private static final Duration SILENCE = Duration.ofMillis(300);

    private final Peer peer;
    private boolean greeted;
    private long received;
    private long lastRead;

    RawSession(Peer peer, boolean greeted) {
        this.peer = peer;
        this.greeted = greeted;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes) {
        StringBuilder data = new StringBuilder();
        lastRead = System.nanoTime();
        boolean whole = peer.collect(data, bytes);
        peer.record(lastRead, new WireEvent.Bytes(Endpoint.TCP, data.toString()));
        received += data.length();
        if (received > WireLog.LARGEST_MESSAGE) {
            peer.log().gap("an upload was cut off at " + (WireLog.LARGEST_MESSAGE >> 20) + " MiB");
        }
        if (!whole || received > WireLog.LARGEST_MESSAGE) {
            Wire.close(context);
        } else if (!greeted) {
            greeted = true;
            Wire.sendText(context, peer.greeting());
            // A database client would wait for ever for a reply that it understands.
            if (data.indexOf("\0") >= 0 || data.indexOf("*") == 0) {
                closeWhenSilent(context);
            }
        }
    }

    private void closeWhenSilent(ChannelHandlerContext context) {
        if (System.nanoTime() - lastRead >= SILENCE.toNanos()) {
            Wire.close(context);
        } else {
            var _ = context.executor()
                    .schedule(() -> closeWhenSilent(context), SILENCE.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        Wire.close(context);
    }
}
