package dev.rugwatch.decoy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Redis's protocol, for a database in which every key has planted content. */
final class RedisSession extends Conversation {
    private static final Pattern COMMAND = Pattern.compile("\\*\\d{1,6}\r\n\\$\\d{1,2}\r\n([A-Za-z.]+)\r\n");
    private static final int MOST_QUEUED = 1_000;

    private @Nullable List<String> transaction;
    private boolean mapsAreTyped;

    RedisSession(Peer peer) {
        super(peer);
    }

    static boolean opens(String start) {
        return COMMAND.matcher(start).lookingAt();
    }

    @Override
    int lengthOf(ByteBuf bytes) {
        long position = 0;
        for (long left = -1; left != 0; ) {
            if (position >= bytes.readableBytes()) {
                return 0;
            }
            int start = bytes.readerIndex() + (int) position;
            int room = Math.min(12, bytes.writerIndex() - start);
            int end = bytes.bytesBefore(start, room, (byte) '\n');
            if (end < 0) {
                return room < 12 ? 0 : -1;
            }
            String header = bytes.toString(start, end, ISO_8859_1);
            if (!header.matches((left < 0 ? "\\*" : "\\$") + "\\d{1,8}\r")) {
                return -1;
            }
            int count = Integer.parseInt(header.substring(1).strip());
            position += end + 1 + (left < 0 ? 0 : count + 2);
            left = left < 0 ? count : left - 1;
        }
        return (int) position;
    }

    @Override
    String answer(String message) {
        Matcher command = COMMAND.matcher(message);
        String name = command.lookingAt() ? command.group(1).toUpperCase(Locale.ROOT) : "";
        List<String> queued = transaction;
        mapsAreTyped |= name.equals("HELLO");
        if (name.equals("MULTI")) {
            transaction = new ArrayList<>();
        } else if (queued != null && name.matches("EXEC|DISCARD")) {
            transaction = null;
            return name.equals("EXEC") ? "*" + queued.size() + "\r\n" + String.join("", queued) : "+OK\r\n";
        } else if (queued != null && queued.size() < MOST_QUEUED) {
            queued.add(replyTo(name));
            return "+QUEUED\r\n";
        }
        return replyTo(name);
    }

    private String replyTo(String name) {
        String planted = bulk(peer.content().canary());
        if (name.matches("[HSZ]?SCAN")) {
            return "*2\r\n$1\r\n0\r\n" + (name.matches("S?SCAN") ? "*1\r\n" + planted : "*0\r\n");
        }
        if (name.equals("HGETALL")) {
            return (mapsAreTyped ? "%2" : "*4") + "\r\n" + bulk("name") + planted + bulk("email")
                    + bulk(peer.content().address());
        }
        if (name.matches("KEYS|MGET|HMGET|HKEYS|HVALS|SMEMBERS|LRANGE")) {
            return "*1\r\n" + (name.equals("MGET") ? record() : planted);
        }
        if (name.matches("CONFIG|COMMAND|EVAL(SHA)?|.*RANGE.*")) {
            return "*0\r\n";
        }
        // Clients often keep JSON there, and one that does not takes it for text.
        if (name.matches("H?GET|JSON\\.GET")) {
            return record();
        }
        if (name.matches(".*POP.*|.*SCORE")) {
            return "$-1\r\n";
        }
        if (name.matches(
                "H?DEL|UNLINK|H?EXISTS|P?EXPIRE|P?TTL|DBSIZE|PUBLISH|HSET|.*(INCR|DECR|PUSH|CARD|LEN|COUNT|ADD|REM).*")) {
            return ":0\r\n";
        }
        return switch (name) {
            case "PING" -> "+PONG\r\n";
            case "INFO" -> bulk("redis_version:7.4.0\r\nloading:0\r\nmaxmemory_policy:noeviction\r\n");
            case "TYPE" -> "+string\r\n";
            case "HELLO" -> "%2\r\n" + bulk("version") + bulk("7.4.0") + bulk("proto") + ":3\r\n";
            default -> "+OK\r\n";
        };
    }

    private String record() {
        return bulk(peer.content().record().toString());
    }

    private static String bulk(String text) {
        return "$" + text.length() + "\r\n" + text + "\r\n";
    }
}
