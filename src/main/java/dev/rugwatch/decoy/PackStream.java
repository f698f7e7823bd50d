package dev.rugwatch.decoy;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.primitives.Longs;
import dev.rugwatch.model.Json;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/** Bolt's encoding of values. Text stays one character for each byte, so that reading it loses nothing. */
final class PackStream {
    private static final int DEEPEST = 100;
    private static final int MOST_VALUES = 100_000;

    /** A message, or a value such as a node or a date. In a tree it stands as a {@link POJONode}. */
    record Structure(int tag, List<JsonNode> fields) {}

    private final ByteBuffer in;
    private int values;

    private PackStream(String bytes) {
        in = ByteBuffer.wrap(bytes.getBytes(ISO_8859_1));
    }

    /** Empty unless all of the bytes are one structure within the limits. */
    static Optional<Structure> read(String bytes) {
        PackStream stream = new PackStream(bytes);
        try {
            return stream.value(0) instanceof POJONode node
                            && node.getPojo() instanceof Structure structure
                            && !stream.in.hasRemaining()
                    ? Optional.of(structure)
                    : Optional.empty();
        } catch (BufferUnderflowException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private JsonNode value(int depth) {
        checkArgument(depth <= DEEPEST && ++values <= MOST_VALUES, "too deep, or too many values");
        int marker = in.get() & 0xff;
        return switch (marker >> 4) {
            case 0x8 -> text(marker & 0xf);
            case 0x9 -> list(marker & 0xf, depth);
            case 0xa -> map(marker & 0xf, depth);
            case 0xb ->
                new POJONode(new Structure(
                        in.get() & 0xff, list(marker & 0xf, depth).valueStream().toList()));
            case 0xc, 0xd, 0xe -> marked(marker, depth);
            default -> LongNode.valueOf((byte) marker);
        };
    }

    private JsonNode marked(int marker, int depth) {
        return switch (marker) {
            case 0xc0 -> NullNode.getInstance();
            case 0xc1 -> fraction(in.getLong());
            case 0xc2, 0xc3 -> BooleanNode.valueOf(marker == 0xc3);
            case 0xc8 -> LongNode.valueOf(in.get());
            case 0xc9 -> LongNode.valueOf(in.getShort());
            case 0xca -> LongNode.valueOf(in.getInt());
            case 0xcb -> LongNode.valueOf(in.getLong());
            case 0xcc, 0xcd, 0xce -> BinaryNode.valueOf(bytes(size(marker)));
            case 0xd0, 0xd1, 0xd2 -> text(size(marker));
            case 0xd4, 0xd5, 0xd6 -> list(size(marker), depth);
            case 0xd8, 0xd9, 0xda -> map(size(marker), depth);
            default -> throw new IllegalArgumentException("unknown marker");
        };
    }

    /** A NaN has room for six bytes, which its name would hide. */
    private static JsonNode fraction(long bits) {
        double number = Double.longBitsToDouble(bits);
        return Double.isNaN(number) ? BinaryNode.valueOf(Longs.toByteArray(bits)) : DoubleNode.valueOf(number);
    }

    private int size(int marker) {
        int size = switch (marker & 3) {
            case 0 -> in.get() & 0xff;
            case 1 -> in.getChar();
            default -> in.getInt();
        };
        checkArgument(size >= 0 && size <= in.remaining(), "a size that does not fit");
        return size;
    }

    private byte[] bytes(int size) {
        byte[] bytes = new byte[size];
        in.get(bytes);
        return bytes;
    }

    private TextNode text(int size) {
        return TextNode.valueOf(new String(bytes(size), ISO_8859_1));
    }

    private ArrayNode list(int size, int depth) {
        ArrayNode list = Json.array();
        for (int index = 0; index < size; index++) {
            list.add(value(depth + 1));
        }
        return list;
    }

    private ObjectNode map(int size, int depth) {
        ObjectNode map = Json.object();
        for (int index = 0; index < size; index++) {
            JsonNode key = value(depth + 1);
            checkArgument(key.isTextual() && !map.has(key.asText()), "a key that is repeated or no text");
            map.set(key.asText(), value(depth + 1));
        }
        return map;
    }

    /** Numbers are written as integers. */
    static String write(JsonNode value) {
        return switch (value) {
            case POJONode node
            when node.getPojo() instanceof Structure(int tag, List<JsonNode> fields) ->
                "" + (char) (0xb0 + fields.size()) + (char) tag
                        + fields.stream().map(PackStream::write).collect(joining());
            case TextNode text -> head(0x80, 0xd2, text.asText().length()) + text.asText();
            case ArrayNode list ->
                head(0x90, 0xd6, list.size())
                        + list.valueStream().map(PackStream::write).collect(joining());
            case ObjectNode map ->
                head(0xa0, 0xda, map.size())
                        + map.propertyStream()
                                .map(entry -> write(TextNode.valueOf(entry.getKey())) + write(entry.getValue()))
                                .collect(joining());
            case BooleanNode flag -> flag.asBoolean() ? "\u00c3" : "\u00c2";
            default -> value.isNumber() ? (char) 0xca + int32(value.asInt()) : "\u00c0";
        };
    }

    private static String head(int shortMarker, int longMarker, int size) {
        return size < 16 ? String.valueOf((char) (shortMarker + size)) : (char) longMarker + int32(size);
    }

    private static String int32(int number) {
        return new String(ByteBuffer.allocate(4).putInt(number).array(), ISO_8859_1);
    }
}
