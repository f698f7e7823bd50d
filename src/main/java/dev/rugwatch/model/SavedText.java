package dev.rugwatch.model;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import com.fasterxml.jackson.core.util.BufferRecycler;
import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * The text of a file that a user saved, in any Unicode encoding, with or without a byte order mark. Of a one-byte code
 * page all that is ASCII is read, and each other letter is U+FFFD.
 */
public final class SavedText {
    public static final SavedText EMPTY = new SavedText(new byte[0], StandardCharsets.UTF_8);

    private final byte[] bytes;
    private final Charset charset;
    private final int markLength;
    private final String text;

    private SavedText(byte[] bytes, Charset charset) {
        this.bytes = bytes;
        this.charset = charset;
        String decoded = charset.decode(ByteBuffer.wrap(bytes)).toString();
        markLength = decoded.startsWith("\uFEFF") ? 1 : 0;
        text = decoded.substring(markLength);
    }

    /**
     * Jackson tells the encoding from the first four bytes, of JSON or any other text. Detectors that guess from letter
     * frequencies take some valid UTF-8 for a code page, and some code pages for encodings that swallow a quote.
     *
     * @throws IOException if those bytes begin no text
     */
    public static SavedText decode(byte[] bytes) throws IOException {
        byte[] start = {' ', ' ', ' ', ' '};
        System.arraycopy(bytes, 0, start, 0, Math.min(bytes.length, start.length));
        try (IOContext context = new IOContext(
                StreamReadConstraints.defaults(),
                StreamWriteConstraints.defaults(),
                ErrorReportConfiguration.defaults(),
                new BufferRecycler(),
                ContentReference.unknown(),
                false)) {
            return new SavedText(
                    bytes.clone(),
                    Charset.forName(new ByteSourceJsonBootstrapper(context, start, 0, start.length)
                            .detectEncoding()
                            .getJavaName()));
        }
    }

    public String text() {
        return text;
    }

    public byte[] bytes() {
        return bytes.clone();
    }

    /** Replaces a range of the text. Every byte outside it stays, even one that could not be decoded. */
    public SavedText replace(int start, int end, String replacement) {
        return new SavedText(
                Bytes.concat(
                        Arrays.copyOf(bytes, byteOffset(start)),
                        replacement.getBytes(charset),
                        Arrays.copyOfRange(bytes, byteOffset(end), bytes.length)),
                charset);
    }

    private int byteOffset(int offset) {
        ByteBuffer input = ByteBuffer.wrap(bytes);
        // It stops when the output is full.
        charset.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .decode(input, CharBuffer.allocate(markLength + offset), true);
        return input.position();
    }

    public int lineAt(int offset) {
        return (int) (text.substring(0, Math.clamp(offset, 0, text.length())) + ".")
                .lines()
                .count();
    }
}
