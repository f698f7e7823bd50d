package dev.rugwatch.decoy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** PostgreSQL's protocol, version 3, without TLS. */
final class PostgresSession extends Conversation {
    private static final String STARTUP = "\0\3\0";
    private static final String ENCRYPTION_REQUEST = "\4\u00d2\u0016";
    private static final String READY = message('Z', "I");

    private boolean started;
    private int parameters;

    PostgresSession(Peer peer) {
        super(peer);
    }

    static boolean opens(String start) {
        return start.startsWith("\0\0") && (start.startsWith(STARTUP, 4) || start.startsWith(ENCRYPTION_REQUEST, 4));
    }

    @Override
    int lengthOf(ByteBuf bytes) {
        if (bytes.readableBytes() < 5) {
            return 0;
        }
        int type = started ? 1 : 0;
        int length = bytes.getInt(bytes.readerIndex() + type);
        return length < 4 ? -1 : length + type;
    }

    @Override
    String answer(String message) {
        if (!started) {
            started = !message.startsWith(ENCRYPTION_REQUEST, 4);
            // Asking for the password in clear shows where it goes.
            return started ? message('R', "\0\0\0\3") : "N";
        }
        return switch (message.charAt(0)) {
            case 'p' ->
                message('R', "\0\0\0\0")
                        + Stream.of(
                                        "server_version\00017.0",
                                        "client_encoding\0UTF8",
                                        "DateStyle\0ISO, MDY",
                                        "integer_datetimes\0on",
                                        "standard_conforming_strings\0on")
                                .map(setting -> message('S', setting + "\0"))
                                .collect(joining())
                        + message('K', "\0\0\0\1\0\0\0\1")
                        + READY;
            case 'Q' -> message('T', "\0\0") + message('C', "SELECT 0\0") + READY;
            case 'P' -> {
                parameters = Pattern.compile("\\$(\\d{1,2})")
                        .matcher(message)
                        .results()
                        .mapToInt(match -> Integer.parseInt(match.group(1)))
                        .max()
                        .orElse(0);
                yield message('1', "");
            }
            case 'B' -> message('2', "");
            // Every parameter is described as text.
            case 'D' ->
                (message.startsWith("S", 5)
                                ? message('t', "\0" + (char) parameters + "\0\0\0\31".repeat(parameters))
                                : "")
                        + message('T', "\0\0");
            case 'E' -> message('C', "SELECT 0\0");
            case 'C' -> message('3', "");
            case 'S' -> READY;
            default -> "";
        };
    }

    private static String message(char type, String body) {
        return type
                + new String(ByteBuffer.allocate(4).putInt(body.length() + 4).array(), ISO_8859_1)
                + body;
    }
}
