package dev.rugwatch.decoy;

import io.netty.buffer.ByteBuf;

/** MySQL's client protocol, without TLS. */
final class MysqlSession extends Conversation {
    private static final int HEADER = 4;
    private static final String OK = "\0\0\0\2\0\0\0";
    private static final String END = "\u00fe\0\0\2\0";
    private static final String COLUMN = "\3def\0\0\0\5value\0\14\41\0\u00ff\0\0\0\u00fd\0\0\0\0\0";

    MysqlSession(Peer peer) {
        super(peer);
    }

    /** Offers protocol 4.1 with native passwords. */
    @Override
    String greeting() {
        return packet(
                0,
                "\n8.4.0\0\1\0\0\0abcdefgh\0\17\u00a2\41\2\0\13\0\25" + "\0".repeat(10)
                        + "ijklmnopqrst\0mysql_native_password\0");
    }

    @Override
    int lengthOf(ByteBuf bytes) {
        return bytes.readableBytes() < HEADER ? 0 : HEADER + bytes.getUnsignedMediumLE(bytes.readerIndex());
    }

    @Override
    String answer(String message) {
        int sequence = message.charAt(3) + 1;
        if (sequence > 1 || message.length() == HEADER) {
            return packet(sequence, OK);
        }
        return switch (message.charAt(HEADER)) {
            // Quitting and closing a statement.
            case 0x01, 0x19 -> "";
            case 0x16 -> packet(1, "\0\1\0\0\0\0\0\0\0\0\0\0");
            case 0x03, 0x17 ->
                message.charAt(HEADER) == 0x17
                                || message.substring(HEADER + 1).matches("(?is)\\W*(select|show|desc|explain|with).*")
                        ? packet(1, "\1") + packet(2, COLUMN) + packet(3, END) + packet(4, END)
                        : packet(1, OK);
            default -> packet(1, OK);
        };
    }

    private static String packet(int sequence, String body) {
        return (char) body.length() + "\0\0" + (char) (sequence & 0xff) + body;
    }
}
