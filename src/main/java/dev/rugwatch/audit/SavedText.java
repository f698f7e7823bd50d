package dev.rugwatch.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A file's text, with what it takes to write the same bytes back. */
record SavedText(String text, Charset charset, boolean marked) {
    private static final String MARK = "\uFEFF";

    static SavedText decode(byte[] bytes) {
        Charset charset = charsetOf(bytes);
        String text = new String(bytes, charset);
        return new SavedText(text.startsWith(MARK) ? text.substring(1) : text, charset, text.startsWith(MARK));
    }

    private static Charset charsetOf(byte[] bytes) {
        if (bytes.length > 1 && (bytes[0] == (byte) 0xfe || bytes[0] == 0)) {
            return StandardCharsets.UTF_16BE;
        }
        if (bytes.length > 1 && (bytes[0] == (byte) 0xff || bytes[1] == 0)) {
            return StandardCharsets.UTF_16LE;
        }
        // Any one-byte code page survives a trip through Latin-1.
        return Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes) ? UTF_8 : StandardCharsets.ISO_8859_1;
    }

    byte[] encode(String changed) {
        return ((marked ? MARK : "") + changed).getBytes(charset);
    }

    int lineAt(int offset) {
        return (int) (text.substring(0, Math.clamp(offset, 0, text.length())) + ".")
                .lines()
                .count();
    }
}
