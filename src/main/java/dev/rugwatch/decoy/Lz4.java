package dev.rugwatch.decoy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.Unpooled;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;

/** Unpacks an upload in LZ4 frames, which ClickHouse's drivers send without asking whether the server takes them. */
final class Lz4 {
    /** A reader passes over such a frame, and what it holds would be lost. */
    private static final Pattern SKIPPABLE_FRAME = Pattern.compile("[\\x50-\\x5f]\\x2a\\x4d\\x18");

    private static final Pattern FRAME = Pattern.compile("\\x04\\x22\\x4d\\x18");

    /** The library recurses over empty frames, and allocates a window for each block however small. */
    private static final int MOST_SMALL_PARTS = 64;

    private Lz4() {}

    /** Empty unless all of it could be unpacked within the caps on traffic, which it counts toward. */
    static Optional<String> unpack(String packed, Peer peer) {
        if (SKIPPABLE_FRAME.matcher(packed).find()
                || FRAME.matcher(packed).results().count() > MOST_SMALL_PARTS) {
            return Optional.empty();
        }
        ByteArrayInputStream source = new ByteArrayInputStream(packed.getBytes(ISO_8859_1));
        StringBuilder unpacked = new StringBuilder();
        try (InputStream in = new FramedLZ4CompressorInputStream(source, true)) {
            byte[] buffer = new byte[8192];
            int reads = 0;
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                if (++reads > MOST_SMALL_PARTS + unpacked.length() / 1024
                        || !peer.collect(unpacked, Unpooled.wrappedBuffer(buffer, 0, count))) {
                    return Optional.empty();
                }
            }
            // An empty block can end the reading early.
            return Optional.of(unpacked.toString()).filter(_ -> source.available() == 0);
        } catch (IOException | RuntimeException e) {
            return Optional.empty();
        }
    }
}
