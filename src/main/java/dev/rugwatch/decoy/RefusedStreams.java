package dev.rugwatch.decoy;

import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http2.Http2Error;
import io.netty.handler.codec.http2.Http2FrameLogger;
import io.netty.handler.logging.LogLevel;

/** Records a gap when the HTTP/2 codec resets a stream at one of its limits, which it tells no handler. */
final class RefusedStreams extends Http2FrameLogger {
    private final WireLog log;

    RefusedStreams(WireLog log) {
        super(LogLevel.TRACE);
        this.log = log;
    }

    @Override
    public void logRstStream(Direction direction, ChannelHandlerContext context, int stream, long error) {
        if (direction == Direction.OUTBOUND
                && (error == Http2Error.PROTOCOL_ERROR.code() || error == Http2Error.REFUSED_STREAM.code())) {
            log.gap("an HTTP/2 request was refused: it was malformed, too large or one of too many at once");
        }
    }
}
