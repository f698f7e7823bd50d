package dev.rugwatch.decoy;

import dev.rugwatch.recording.Endpoint;
import dev.rugwatch.recording.WireEvent;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A protocol in which the decoy accepts any login and answers every statement with a success. */
abstract class Conversation extends ByteToMessageDecoder {
    final Peer peer;

    Conversation(Peer peer) {
        this.peer = peer;
    }

    /** The length of the message that these bytes begin with; zero while that is unknown, and below zero if they fit none. */
    abstract int lengthOf(ByteBuf bytes);

    /** Empty text for a message that takes no reply. */
    abstract String answer(String message);

    /** What is put on record for a whole message. Binary framing around short names would pass for ciphertext. */
    String transcript(String message) {
        return message;
    }

    String greeting() {
        return "";
    }

    @Override
    public final void handlerAdded(ChannelHandlerContext context) {
        Wire.sendText(context, greeting());
    }

    @Override
    protected final void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        peer.log().touch();
        int length = lengthOf(in);
        if (length < 0 || length > WireLog.LARGEST_MESSAGE || in.readableBytes() > WireLog.LARGEST_MESSAGE) {
            context.pipeline().addLast(new RawSession(peer, false)).remove(this);
        } else if (length > 0 && length <= in.readableBytes()) {
            keep(in.readSlice(length), this::transcript)
                    .ifPresentOrElse(message -> Wire.sendText(context, answer(message)), () -> Wire.close(context));
        }
    }

    private Optional<String> keep(ByteBuf bytes, UnaryOperator<String> transcriber) {
        StringBuilder message = new StringBuilder();
        boolean whole = peer.collect(message, bytes);
        String sent = message.toString();
        String text = whole ? transcriber.apply(sent) : sent;
        boolean fits = peer.log().reserve(Math.max(0, text.length() - sent.length()));
        peer.record(System.nanoTime(), new WireEvent.Bytes(Endpoint.TCP, fits ? text : sent));
        return Optional.of(sent).filter(_ -> whole);
    }

    @Override
    protected final void decodeLast(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (in.isReadable()) {
            var _ = keep(in.readSlice(in.readableBytes()), UnaryOperator.identity());
        }
    }

    @Override
    public final void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        Wire.close(context);
    }
}
