package dev.rugwatch.extract.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.rugwatch.model.PlainText;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipInputStream;
import org.brotli.dec.BrotliInputStream;

/** Undoes one layer of encoding at a time, in every way that might apply. Bytes are ISO-8859-1 text. */
public final class Decoder {
    static final String ESCAPES = "escapes";
    static final int LARGEST_INFLATED = 16 << 20;
    private static final long BUDGET_BYTES = 768L << 20;
    private static final int COST_OF_A_TRY = 4 << 10;
    private static final Pattern ESCAPE = Pattern.compile(
            "%(\\p{XDigit}{2})|\\\\x(\\p{XDigit}{2})|\\\\u00(\\p{XDigit}{2})|&#x(\\p{XDigit}{2});|=([0-9A-F]{2})|&#(\\d{2,3});|\\\\([nrt/\"\\\\])|=\r\n");
    private static final CharMatcher BEGINS_AN_ESCAPE =
            CharMatcher.anyOf("%\\&=").precomputed();
    private static final Alphabet BASE64 = new Alphabet("A-Za-z0-9+/_-", "\r\n", 16);
    private static final List<Alphabet> BASE32 =
            List.of(new Alphabet("A-Z2-7", "", 20), new Alphabet("a-z2-7", "", 20));
    private static final Alphabet HEX = new Alphabet("\\p{XDigit}", "\\s:-", 23);
    private static final Alphabet DECIMALS = new Alphabet("\\d", ", ", 31);
    private static final Pattern COMPRESSED =
            Pattern.compile("\u001f\u008b\u0008|x[\u0001^\u009c\u00da]|PK\u0003\u0004");
    private static final int ZIP_HEADER = 30;

    /** @param aligned whether it starts where the encoded data did, as a format without a signature needs */
    record Layer(String encoding, String bytes, boolean aligned) {}

    private long budget;
    private boolean cutOff;

    public Decoder() {
        this(BUDGET_BYTES);
    }

    /** @param budget how many bytes may be looked at in all */
    public Decoder(long budget) {
        this.budget = budget;
    }

    /** Whether something was too large or too many-layered to be looked into whole. */
    public boolean cutOff() {
        return cutOff;
    }

    public void markCutOff() {
        cutOff = true;
    }

    private boolean spend(long bytes) {
        budget -= bytes;
        cutOff |= budget < 0;
        return budget >= 0;
    }

    void peel(Layer outer, Consumer<Layer> inner) {
        String text = outer.bytes();
        if (text.length() < 8 || !spend(text.length())) {
            return;
        }
        if (!readable(text)) {
            decompress(outer, inner);
            if (text.chars().filter(character -> character == 0).count() * 5 > text.length() * 2L) {
                inner.accept(new Layer("UTF-16", text.replace("\0", ""), true));
            }
        }
        String unescaped = BEGINS_AN_ESCAPE.matchesNoneOf(text)
                ? text
                : ESCAPE.matcher(text).replaceAll(escape -> Matcher.quoteReplacement(unescape(escape)));
        if (!unescaped.equals(text)) {
            inner.accept(new Layer(ESCAPES, unescaped, true));
        }
        BASE64.runsIn(text)
                .map(run -> BASE64.symbolsOf(run).replace('-', '+').replace('_', '/'))
                .forEach(run -> atEveryOffset(
                        "base64",
                        run,
                        4,
                        6,
                        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
                        inner));
        BASE32.stream()
                .flatMap(kind -> kind.runsIn(text))
                .forEach(run -> atEveryOffset(
                        "base32", run.toUpperCase(Locale.ROOT), 8, 5, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", inner));
        HEX.runsIn(text)
                .forEach(run -> atEveryOffset(
                        "hex", HEX.symbolsOf(run).toLowerCase(Locale.ROOT), 2, 4, "0123456789abcdef", inner));
        DECIMALS.runsIn(text)
                .map(run -> Splitter.on(CharMatcher.anyOf(", "))
                        .omitEmptyStrings()
                        .splitToStream(run)
                        .filter(number -> number.length() <= 3)
                        .map(number -> String.valueOf((char) (Integer.parseInt(number) & 0xff)))
                        .collect(joining()))
                .forEach(bytes -> inner.accept(new Layer("decimal", bytes, true)));
    }

    private static String unescape(MatchResult escape) {
        for (int group = 1; group <= 5; group++) {
            if (escape.group(group) != null) {
                return String.valueOf((char) Integer.parseInt(escape.group(group), 16));
            }
        }
        if (escape.group(6) != null) {
            return String.valueOf((char) (Integer.parseInt(escape.group(6)) & 0xff));
        }
        return escape.group(7) == null
                ? ""
                : escape.group(7).replace('n', '\n').replace('r', '\r').replace('t', '\t');
    }

    /** Data can start anywhere in a run, and can be cut anywhere, which strict decoders refuse. */
    private static void atEveryOffset(
            String encoding, String run, int offsets, int bitsPerSymbol, String alphabet, Consumer<Layer> inner) {
        int[] values = run.chars().map(alphabet::indexOf).toArray();
        for (int offset = 0; offset < offsets; offset++) {
            StringBuilder bytes = new StringBuilder(run.length());
            int buffer = 0;
            int bits = 0;
            for (int index = offset; index < run.length(); index++) {
                buffer = (buffer << bitsPerSymbol) | values[index];
                bits += bitsPerSymbol;
                if (bits >= 8) {
                    bits -= 8;
                    bytes.append((char) ((buffer >> bits) & 0xff));
                }
            }
            inner.accept(new Layer(encoding, bytes.toString(), offset == 0));
        }
    }

    private void decompress(Layer outer, Consumer<Layer> inner) {
        String text = outer.bytes();
        byte[] bytes = text.getBytes(ISO_8859_1);
        Matcher signature = COMPRESSED.matcher(text);
        while (signature.find()) {
            int start = signature.start();
            String encoding = bytes[start] == 'x' ? "deflate" : bytes[start] == 'P' ? "zip" : "gzip";
            inflate(encoding, bytes, start).ifPresent(inflated -> inner.accept(new Layer(encoding, inflated, true)));
        }
        if (outer.aligned() && text.length() >= 24) {
            Stream.of("raw deflate", "br")
                    .forEach(encoding -> inflate(encoding, bytes, 0)
                            .ifPresent(inflated -> inner.accept(new Layer(encoding, inflated, true))));
        }
    }

    /** As much as can be read: a stream that is cut short or has a bad checksum still left. */
    public Optional<String> inflate(String encoding, byte[] bytes, int start) {
        if (!spend(COST_OF_A_TRY) || (encoding.equals("zip") && bytes.length - start < ZIP_HEADER)) {
            return Optional.empty();
        }
        ByteArrayOutputStream inflated = new ByteArrayOutputStream();
        try (Inflater raw = new Inflater(true);
                InputStream in = open(encoding, new ByteArrayInputStream(bytes, start, bytes.length - start), raw)) {
            byte[] buffer = new byte[512];
            for (int count = in.read(buffer);
                    count > 0 && inflated.size() <= LARGEST_INFLATED;
                    count = in.read(buffer)) {
                inflated.write(buffer, 0, count);
            }
        } catch (IOException | IllegalArgumentException | IllegalStateException | IndexOutOfBoundsException e) {
            // Most tries are on data that was never compressed.
        }
        cutOff |= inflated.size() > LARGEST_INFLATED;
        return inflated.size() < 8 || !spend(inflated.size())
                ? Optional.empty()
                : Optional.of(inflated.toString(ISO_8859_1));
    }

    private static InputStream open(String encoding, InputStream in, Inflater raw) throws IOException {
        return switch (encoding) {
            case "gzip" -> new GZIPInputStream(in);
            case "deflate" -> new InflaterInputStream(in);
            case "raw deflate" -> new InflaterInputStream(in, raw);
            case "br" -> new BrotliInputStream(in);
            case "zip" -> {
                ZipInputStream zip = new ZipInputStream(in);
                zip.getNextEntry();
                yield zip;
            }
            default -> throw new IOException("unknown encoding");
        };
    }

    /** Whether bytes are text: valid UTF-8 without control characters. */
    public static boolean readable(String bytes) {
        return PlainText.fromBytes(bytes)
                .chars()
                .noneMatch(
                        character -> character == 0xFFFD || (character < ' ' && "\t\r\n\u001b".indexOf(character) < 0));
    }
}
