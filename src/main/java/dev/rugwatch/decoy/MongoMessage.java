package dev.rugwatch.decoy;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rugwatch.model.PlainText;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bson.BsonArray;
import org.bson.BsonDocument;

/**
 * A request in MongoDB's wire protocol: an OP_MSG, or the OP_QUERY with which drivers begin.
 *
 * @param command with the documents that were sent beside it, under their name
 * @param transcript all of it as text; empty if that would leave something out
 */
record MongoMessage(int id, boolean legacy, boolean takesReply, BsonDocument command, Optional<String> transcript) {
    static final int HEADER = 16;

    private static final int OP_REPLY = 1;
    private static final int OP_QUERY = 2004;
    private static final int OP_MSG = 2013;
    private static final int CHECKSUM_PRESENT = 1;
    private static final int MORE_TO_COME = 2;

    /** A request answers no other message, so its third number is zero. */
    static boolean opens(String start) {
        return start.startsWith(int32(0) + int32(OP_QUERY), 8) || start.startsWith(int32(0) + int32(OP_MSG), 8);
    }

    /** Empty for a message that is malformed, compressed or too large to take apart. */
    static Optional<MongoMessage> read(String message) {
        try {
            return opens(message) ? new Reader(message).read() : Optional.empty();
        } catch (BufferUnderflowException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    String reply(BsonDocument document) {
        // No flags and no cursor, then one document; or no flags, then the kind of a section with one document.
        String body = (legacy ? "\0".repeat(16) + int32(1) : "\0".repeat(5)) + Bson.write(document);
        return int32(HEADER + body.length()) + int32(1) + int32(id) + int32(legacy ? OP_REPLY : OP_MSG) + body;
    }

    private static String int32(int number) {
        return new String(
                ByteBuffer.allocate(4).order(LITTLE_ENDIAN).putInt(number).array(), ISO_8859_1);
    }

    /** Throws one of the two exceptions that a buffer does. */
    private static final class Reader {
        private final ByteBuffer in;
        private final Bson bson = new Bson();
        private final List<String> words = new ArrayList<>();
        private boolean exact = true;

        Reader(String message) {
            in = ByteBuffer.wrap(message.getBytes(ISO_8859_1)).order(LITTLE_ENDIAN);
        }

        Optional<MongoMessage> read() {
            boolean legacy = in.getInt(12) == OP_QUERY;
            in.position(4);
            int id = number();
            in.position(HEADER);
            int flags = number();
            BsonDocument command = legacy ? query() : sections(flags);
            return Optional.of(new MongoMessage(
                            id,
                            legacy,
                            legacy || (flags & MORE_TO_COME) == 0,
                            command,
                            Optional.of(String.join(" ", words) + "\n").filter(_ -> exact && !in.hasRemaining())))
                    .filter(_ -> !command.isEmpty());
        }

        private BsonDocument query() {
            name(in);
            number();
            number();
            BsonDocument query = document(in);
            return query.isDocument("$query") ? query.getDocument("$query") : query;
        }

        private BsonDocument sections(int flags) {
            int checksum = (flags & CHECKSUM_PRESENT) == 0 ? 0 : 4;
            BsonDocument command = new BsonDocument();
            BsonDocument beside = new BsonDocument();
            while (in.remaining() > checksum) {
                switch (in.get()) {
                    case 0 -> command.putAll(document(in));
                    case 1 -> {
                        ByteBuffer sequence = Bson.sized(in).position(4);
                        BsonArray documents = new BsonArray();
                        beside.put(name(sequence), documents);
                        while (sequence.hasRemaining()) {
                            documents.add(document(sequence));
                        }
                    }
                    default -> throw new IllegalArgumentException("unknown kind of section");
                }
            }
            if (checksum > 0) {
                number();
            }
            command.putAll(beside);
            return command;
        }

        private int number() {
            int number = in.getInt();
            words.add(Integer.toString(number));
            return number;
        }

        private String name(ByteBuffer from) {
            bson.countValue();
            StringBuilder name = new StringBuilder();
            for (byte next = from.get(); next != 0; next = from.get()) {
                name.append((char) (next & 0xff));
            }
            words.add(name.toString());
            return PlainText.fromBytes(name.toString());
        }

        private BsonDocument document(ByteBuffer from) {
            ByteBuffer bytes = Bson.sized(from);
            BsonDocument document = bson.read(bytes.duplicate());
            Optional<String> json = Bson.asJson(document, bytes);
            exact &= json.isPresent();
            json.ifPresent(words::add);
            return document;
        }
    }
}
