package dev.rugwatch.extract.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.rugwatch.fact.Source;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.Canary;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds canaries in bytes, through any nesting of the encodings that {@link Decoder} knows. */
public final class CanaryFinder {
    /** Any part of a planted value this long gives it away, so splitting it up does not help. */
    private static final int FRAGMENT = 12;

    private static final int KEY_LENGTH = 6;
    private static final int DEEPEST = 8;
    private static final int MOST_ESCAPES = 24;
    private static final int LARGEST_REMEMBERED = 64 << 10;
    private static final int MOST_REMEMBERED = 20_000;

    /** @param base64 whether it is the canary's base64 form, for where case was lost and decoding fails */
    private record Needle(Canary canary, String text, boolean base64) {}

    private final Decoder decoder;
    private final Map<Long, List<Needle>> needles = new HashMap<>();
    private final java.util.BitSet likelyKeys = new java.util.BitSet();
    private final Map<String, Map<Canary, String>> remembered = new HashMap<>();

    public CanaryFinder(Collection<Canary> canaries, Decoder decoder) {
        this.decoder = decoder;
        for (Canary canary : canaries) {
            String value = PlainText.toBytes(canary.value());
            boolean planted = canary.kind() == Source.Kind.BAIT || canary.kind() == Source.Kind.WORKSPACE;
            int length = planted ? FRAGMENT : value.length();
            for (int start = 0; start + length <= value.length(); start++) {
                String text = value.substring(start, start + length);
                index(new Needle(canary, text, false));
                if (planted) {
                    index(new Needle(canary, Base64.getEncoder().encodeToString(text.getBytes(ISO_8859_1)), true));
                }
            }
        }
    }

    private void index(Needle needle) {
        long key = needle.text().chars().limit(KEY_LENGTH).asLongStream().reduce(0, CanaryFinder::roll);
        needles.computeIfAbsent(key, _ -> new ArrayList<>()).add(needle);
        likelyKeys.set(slot(key));
    }

    /** Ignores case, as DNS does. */
    private static long roll(long key, long character) {
        return ((key << 8) | character | 0x20) & ((1L << (8 * KEY_LENGTH)) - 1);
    }

    private static int slot(long key) {
        return (int) ((key * 0x9E3779B97F4A7C15L) >>> 44);
    }

    /** Each canary found, with the encodings around it from the outside in; empty text for none. */
    public Map<Canary, String> find(String bytes) {
        Map<Canary, String> found = remembered.get(bytes);
        if (found == null) {
            found = new TreeMap<>(
                    Comparator.comparing((Canary canary) -> canary.source().text())
                            .thenComparing(Canary::value));
            search(new Decoder.Layer("", bytes, true), List.of(), found);
            search(
                    new Decoder.Layer("", new StringBuilder(bytes).reverse().toString(), true),
                    List.of("reversed"),
                    found);
            search(new Decoder.Layer("", rot13(bytes), true), List.of("rot13"), found);
            if (bytes.length() <= LARGEST_REMEMBERED && remembered.size() < MOST_REMEMBERED) {
                remembered.put(bytes, found);
            }
        }
        return found;
    }

    private void search(Decoder.Layer layer, List<String> encodings, Map<Canary, String> found) {
        String text = layer.bytes();
        long key = 0;
        for (int end = 0; end < text.length(); end++) {
            key = roll(key, text.charAt(end));
            if (likelyKeys.get(slot(key))) {
                for (Needle needle : needles.getOrDefault(key, List.of())) {
                    if (text.regionMatches(
                            true,
                            end + 1 - KEY_LENGTH,
                            needle.text(),
                            0,
                            needle.text().length())) {
                        found.putIfAbsent(
                                needle.canary(),
                                Stream.concat(
                                                encodings.stream(),
                                                Stream.of("base64").filter(_ -> needle.base64()))
                                        .collect(joining(", ")));
                    }
                }
            }
        }
        decoder.peel(layer, inner -> {
            // Text that has been quoted again and again is ordinary, so escapes have a limit of their own.
            long escapes = encodings.stream().filter(Decoder.ESCAPES::equals).count();
            if (inner.encoding().equals(Decoder.ESCAPES)
                    ? escapes < MOST_ESCAPES
                    : encodings.size() - escapes < DEEPEST) {
                search(
                        inner,
                        Stream.concat(encodings.stream(), Stream.of(inner.encoding()))
                                .toList(),
                        found);
            } else if (inner.bytes().length() >= FRAGMENT) {
                decoder.markCutOff();
            }
        });
    }

    private static String rot13(String text) {
        StringBuilder out = new StringBuilder(text.length());
        text.chars().forEach(character -> {
            int base = character >= 'a' && character <= 'z' ? 'a' : character >= 'A' && character <= 'Z' ? 'A' : -1;
            out.append((char) (base < 0 ? character : base + (character - base + 13) % 26));
        });
        return out.toString();
    }
}
