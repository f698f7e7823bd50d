package dev.rugwatch.decoy;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rugwatch.model.PlainText;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.bson.BsonBinary;
import org.bson.BsonBinaryReader;
import org.bson.BsonBinaryWriter;
import org.bson.BsonDocument;
import org.bson.BsonType;
import org.bson.codecs.BsonDocumentCodec;
import org.bson.codecs.DecoderContext;
import org.bson.codecs.EncoderContext;
import org.bson.io.BasicOutputBuffer;
import org.bson.json.JsonMode;
import org.bson.json.JsonWriterSettings;

/** Reads the BSON of one message, within limits that the library does not set. */
final class Bson {
    private static final int DEEPEST = 100;
    private static final int MOST_VALUES = 100_000;
    private static final BsonDocumentCodec CODEC = new BsonDocumentCodec();
    private static final JsonWriterSettings WITH_TYPES =
            JsonWriterSettings.builder().outputMode(JsonMode.EXTENDED).build();

    private int values;

    /** Takes a part that begins with its own length. */
    static ByteBuffer sized(ByteBuffer in) {
        checkArgument(in.remaining() >= 4, "no length");
        int size = in.getInt(in.position());
        checkArgument(size >= 5 && size <= in.remaining(), "a length that does not fit");
        ByteBuffer part = in.slice(in.position(), size).order(LITTLE_ENDIAN);
        in.position(in.position() + size);
        return part;
    }

    void countValue() {
        checkArgument(++values <= MOST_VALUES, "too many values");
    }

    /** Throws {@link IllegalArgumentException} for anything but a document within the limits. */
    BsonDocument read(ByteBuffer bytes) {
        try (BsonBinaryReader reader = new LimitedReader(bytes)) {
            return CODEC.decode(reader, DecoderContext.builder().build());
        } catch (RuntimeException e) {
            // The library has no one exception for bad input.
            throw new IllegalArgumentException("not BSON", e);
        }
    }

    static String write(BsonDocument document) {
        BasicOutputBuffer out = new BasicOutputBuffer();
        try (BsonBinaryWriter writer = new BsonBinaryWriter(out)) {
            CODEC.encode(writer, document, EncoderContext.builder().build());
        }
        return new String(out.toByteArray(), ISO_8859_1);
    }

    /** Empty unless the JSON gives these very bytes back: a repeated key or broken UTF-8 could hide something. */
    static Optional<String> asJson(BsonDocument document, ByteBuffer original) {
        try {
            String json = document.toJson(WITH_TYPES);
            return Optional.of(PlainText.toBytes(json))
                    .filter(_ ->
                            ISO_8859_1.encode(write(BsonDocument.parse(json))).equals(original));
        } catch (RuntimeException e) {
            // A key such as `$date` means something else in JSON.
            return Optional.empty();
        }
    }

    private final class LimitedReader extends BsonBinaryReader {
        private final int size;
        private int depth;

        LimitedReader(ByteBuffer bytes) {
            super(bytes);
            size = bytes.limit();
        }

        @Override
        public BsonType readBsonType() {
            countValue();
            return super.readBsonType();
        }

        @Override
        public void readStartDocument() {
            checkArgument(++depth <= DEEPEST, "too deep");
            super.readStartDocument();
        }

        @Override
        public void readEndDocument() {
            depth--;
            super.readEndDocument();
        }

        @Override
        public void readStartArray() {
            checkArgument(++depth <= DEEPEST, "too deep");
            super.readStartArray();
        }

        @Override
        public void readEndArray() {
            depth--;
            super.readEndArray();
        }

        /** The library would allocate whatever length is claimed. */
        @Override
        protected BsonBinary doReadBinaryData() {
            checkArgument(doPeekBinarySize() <= size, "a length that does not fit");
            return super.doReadBinaryData();
        }
    }
}
