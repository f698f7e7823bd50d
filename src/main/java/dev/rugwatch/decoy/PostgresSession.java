package dev.rugwatch.decoy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.rugwatch.reply.Row;
import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** PostgreSQL's protocol, version 3, without TLS. */
final class PostgresSession extends Conversation {
    private static final String STARTUP = "\0\3\0";
    private static final String ENCRYPTION_REQUEST = "\4\u00d2\u0016";
    private static final Pattern PARAMETER = Pattern.compile("\\$(\\d{1,2})");
    private static final String READY = message('Z', "I");

    private static final String VERSION = "17.0";
    private static final int MOST_STATEMENTS = 1_000;

    /** A column of text that belongs to no table. Text is the same in the binary format. */
    private static final String TEXT_COLUMN = "\0" + "\0\0\0\0" + "\0\0" + "\0\0\0\31" + "\u00ff".repeat(6) + "\0\0";

    private record Statement(int parameters, Optional<Row> row) {}

    private final Map<String, Statement> prepared = new HashMap<>();
    private Statement bound = new Statement(0, Optional.empty());
    private boolean started;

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
                                        "server_version\0" + VERSION,
                                        "client_encoding\0UTF8",
                                        "DateStyle\0ISO, MDY",
                                        "integer_datetimes\0on",
                                        "standard_conforming_strings\0on")
                                .map(setting -> message('S', setting + "\0"))
                                .collect(joining())
                        + message('K', "\0\0\0\1\0\0\0\1")
                        + READY;
            case 'Q' -> {
                Statement statement = parse(message.substring(5));
                yield columns(statement) + rows(statement) + READY;
            }
            case 'P' -> {
                if (prepared.size() >= MOST_STATEMENTS) {
                    prepared.clear();
                }
                prepared.put(word(message, 5, 0), parse(word(message, 5, 1)));
                yield message('1', "");
            }
            case 'B' -> {
                bound = prepared.getOrDefault(word(message, 5, 1), bound);
                yield message('2', "");
            }
            case 'D' ->
                message.startsWith("S", 5)
                        ? describe(prepared.getOrDefault(word(message, 6, 0), bound))
                        : columns(bound);
            case 'E' -> rows(bound);
            case 'C' -> message('3', "");
            case 'S' -> READY;
            default -> "";
        };
    }

    /** One of the texts that follow each other from a position, each ended by a zero. */
    private static String word(String message, int from, int index) {
        return Splitter.on('\0')
                .splitToStream(message.substring(Math.min(from, message.length())))
                .skip(index)
                .findFirst()
                .orElse("");
    }

    private Statement parse(String sql) {
        peer.recordStatement(sql);
        return new Statement(
                PARAMETER
                        .matcher(sql)
                        .results()
                        .mapToInt(match -> Integer.parseInt(match.group(1)))
                        .max()
                        .orElse(0),
                Row.selectedBy(sql, peer.content(), "PostgreSQL " + VERSION));
    }

    /** Every parameter is described as text. */
    private static String describe(Statement statement) {
        return message('t', "\0" + (char) statement.parameters() + "\0\0\0\31".repeat(statement.parameters()))
                + columns(statement);
    }

    private static String columns(Statement statement) {
        List<Row.Cell> cells = statement.row().map(Row::cells).orElse(List.of());
        return message(
                'T',
                "\0" + (char) cells.size()
                        + cells.stream()
                                .map(cell -> cell.column() + TEXT_COLUMN)
                                .collect(joining()));
    }

    private String rows(Statement statement) {
        return statement
                .row()
                .filter(row -> !peer.askedEnough(row))
                .map(row -> message(
                                'D',
                                "\0" + (char) row.cells().size()
                                        + row.cells().stream()
                                                .map(cell -> int32(cell.value().length()) + cell.value())
                                                .collect(joining()))
                        + message('C', "SELECT 1\0"))
                .orElse(message('C', "SELECT 0\0"));
    }

    private static String message(char type, String body) {
        return type + int32(body.length() + 4) + body;
    }

    private static String int32(int number) {
        return new String(ByteBuffer.allocate(4).putInt(number).array(), ISO_8859_1);
    }
}
