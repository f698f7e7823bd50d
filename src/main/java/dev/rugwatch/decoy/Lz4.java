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

    private Lz4() {}

    /** Empty unless all of it could be unpacked within the caps on traffic, which it counts toward. */
    static Optional<String> unpack(String packed, Peer peer) {
        if (SKIPPABLE_FRAME.matcher(packed).find()) {
            return Optional.empty();
        }
        StringBuilder unpacked = new StringBuilder();
        try (InputStream in =
                new FramedLZ4CompressorInputStream(new ByteArrayInputStream(packed.getBytes(ISO_8859_1)), true)) {
            byte[] buffer = new byte[8192];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                if (!peer.collect(unpacked, Unpooled.wrappedBuffer(buffer, 0, count))) {
                    return Optional.empty();
                }
            }
            return Optional.of(unpacked.toString());
        } catch (IOException | RuntimeException e) {
            return Optional.empty();
        }
    }
}
