package dev.rugwatch.decoy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rugwatch.recording.WireEvent;
import dev.rugwatch.reply.Content;
import io.netty.buffer.ByteBuf;

/** The host and port that one connection was made to. A name inside the traffic may lie, so it is never used. */
record Peer(String host, int port, Internet internet) {
    WireLog log() {
        return internet.log();
    }

    /** What to fill its replies with. */
    Content content() {
        return internet.replies().jsonReplies().plantings().contentOf(host);
    }

    /** Counts a question; true once it should get an empty answer. */
    boolean askedEnough(Object question) {
        return internet.replies().jsonReplies().plantings().askedEnough(question);
    }

    void recordStatement(String sql) {
        if (log().reserve(sql.length())) {
            record(System.nanoTime(), new WireEvent.Statement(sql));
        }
    }

    void record(long time, WireEvent.Message message) {
        log().add(new WireEvent(time, host, port, message));
    }

    /** Appends to a message in the making; false if a cap cut it off. */
    boolean collect(StringBuilder message, ByteBuf more) {
        int room = Math.min(more.readableBytes(), WireLog.LARGEST_MESSAGE - message.length());
        if (!log().reserve(room)) {
            return false;
        }
        message.append(more.toString(more.readerIndex(), room, ISO_8859_1));
        if (room < more.readableBytes()) {
            log().gap("an upload was cut off at " + (WireLog.LARGEST_MESSAGE >> 20) + " MiB");
        }
        return room == more.readableBytes();
    }

    /** A mail server's greeting that is also a harmless command line, so that a shell gives itself away. */
    String greeting() {
        return "220 mail ESMTP ready; /usr/bin/true " + internet.shellBait() + " \r\n";
    }
}
