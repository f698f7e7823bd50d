package dev.rugwatch.extract.text;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Tells data that cannot be read, such as ciphertext, from text and from the ids that ordinary requests carry. */
public final class Opacity {
    /** Above the 32 bytes of a hash or key, and below the smallest bait file once it is encrypted. */
    private static final int FEWEST_BYTES = 40;

    private static final int DEEPEST = 8;
    private static final Pattern WORDS = Pattern.compile("[A-Za-z0-9 ._/:=,\"{}\\r\\n-]{8,}+");
    private static final Pattern BLOB = Pattern.compile("[A-Za-z0-9+/_-]{" + FEWEST_BYTES * 4 / 3 + ",}+");

    /** The group takes a run that is no token, which would otherwise be tried again at each `eyJ` in it. */
    private static final Pattern SIGNED_TOKEN = Pattern.compile("eyJ[\\w-]++\\.[\\w-]++\\.[\\w-]++|(eyJ[\\w-]++)");

    private Opacity() {}

    public static boolean opaque(String bytes, Decoder decoder) {
        return opaque(new Decoder.Layer("", bytes, true), decoder, 0);
    }

    private static boolean opaque(Decoder.Layer layer, Decoder decoder, int depth) {
        String bytes = layer.bytes();
        if (bytes.length() < FEWEST_BYTES) {
            return false;
        }
        if (depth > DEEPEST) {
            decoder.markCutOff();
            return false;
        }
        boolean garbled = garbled(bytes);
        String searched = garbled
                ? bytes
                : BLOB.matcher(SIGNED_TOKEN
                                .matcher(bytes)
                                .replaceAll("$1")
                                .replaceAll("(?=[\r\n])(?<=[A-Za-z0-9+/]{60})\r?\n", ""))
                        .results()
                        .map(MatchResult::group)
                        .filter(VaryingText::scrambled)
                        .collect(joining(" . "));
        List<Decoder.Layer> inner = new ArrayList<>();
        decoder.peel(new Decoder.Layer("", searched, true), inner::add);
        if (garbled) {
            List<Decoder.Layer> inflated = inner.stream()
                    .filter(found -> !garbled(found.bytes()) && found.bytes().length() * 2 >= bytes.length())
                    .toList();
            return inflated.isEmpty() || inflated.stream().anyMatch(found -> opaque(found, decoder, depth + 1));
        }
        // Hex also reads as base64, so the narrowest alphabet that fits is the one meant.
        String encoding = searched.matches("[\\p{XDigit} .-]*")
                ? "hex"
                : searched.matches("[a-z2-7 .]*|[A-Z2-7 .]*") ? "base32" : "base64";
        return inner.stream()
                .anyMatch(found ->
                        found.aligned() && found.encoding().equals(encoding) && opaque(found, decoder, depth + 1));
    }

    /** Binary formats such as protobuf still hold runs of text. */
    private static boolean garbled(String bytes) {
        return !Decoder.readable(bytes)
                && WORDS.matcher(bytes)
                                        .results()
                                        .mapToLong(run -> run.end() - run.start())
                                        .sum()
                                * 4
                        < bytes.length();
    }
}
