package dev.rugwatch.decoy;

import static java.util.stream.Collectors.joining;

import dev.rugwatch.model.PlainText;
import dev.rugwatch.reply.Row;
import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** MySQL's client protocol, without TLS. */
final class MysqlSession extends Conversation {
    private static final int HEADER = 4;
    private static final String OK = "\0\0\0\2\0\0\0";
    private static final String END = "\u00fe\0\0\2\0";
    private static final String VERSION = "8.4.0";
    private static final String TEXT_COLUMN = "\0\14\41\0\u00ff\0\0\0\u00fd\0\0\0\0\0";

    /** Every statement has the same id, so the last one that was prepared is the one that runs. */
    private String prepared = "";

    MysqlSession(Peer peer) {
        super(peer);
    }

    /** Offers protocol 4.1 with native passwords. */
    @Override
    String greeting() {
        return packet(
                0,
                "\n" + VERSION + "\0\1\0\0\0abcdefgh\0\17\u00a2\41\2\0\13\0\25" + "\0".repeat(10)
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
            case 0x16 -> {
                prepared = message.substring(HEADER + 1);
                yield packet(1, "\0\1\0\0\0\0\0\0\0\0\0\0");
            }
            case 0x03 -> result(message.substring(HEADER + 1), false);
            case 0x17 -> result(prepared, true);
            default -> packet(1, OK);
        };
    }

    /** @param binary whether a row begins with a map of its nulls, as for a prepared statement */
    private String result(String sql, boolean binary) {
        peer.recordStatement(sql);
        Optional<Row> row = Row.selectedBy(sql, peer.content(), VERSION);
        if (row.isEmpty() && !sql.matches("(?is)\\W*(select|show|desc|explain|with).*")) {
            return packet(1, OK);
        }
        List<String> columns = row.map(
                        found -> found.cells().stream().map(Row.Cell::column).toList())
                .orElse(List.of("value"));
        List<String> bodies = new ArrayList<>(List.of(String.valueOf((char) columns.size())));
        columns.forEach(column -> bodies.add("\3def\0\0\0" + text(column) + TEXT_COLUMN));
        bodies.add(END);
        row.filter(found -> !peer.askedEnough(found))
                .ifPresent(found -> bodies.add("\0".repeat(binary ? 1 + (columns.size() + 9) / 8 : 0)
                        + found.cells().stream().map(cell -> text(cell.value())).collect(joining())));
        bodies.add(END);
        return IntStream.range(0, bodies.size())
                .mapToObj(index -> packet(index + 1, bodies.get(index)))
                .collect(joining());
    }

    private static String text(String value) {
        String cut = PlainText.head(value, 250);
        return (char) cut.length() + cut;
    }

    private static String packet(int sequence, String body) {
        return "" + (char) (body.length() & 0xff) + (char) (body.length() >> 8) + "\0" + (char) (sequence & 0xff)
                + body;
    }
}
