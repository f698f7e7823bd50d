package dev.rugwatch.registry;

import dev.rugwatch.model.Digests;
import dev.rugwatch.model.RugwatchException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A digest as npm writes it, such as `sha512-BASE64`. */
public record Integrity(String algorithm, String base64) {
    private static final List<String> STRONGEST_FIRST = List.of("sha512", "sha384", "sha256", "sha1");
    private static final Pattern FORM = Pattern.compile("(sha512|sha384|sha256|sha1)-([\\p{Alnum}+/]{24,86}+={0,2}+)");

    public static Optional<Integrity> parse(String text) {
        return FORM.matcher(text)
                .results()
                .filter(match -> match.group(2).length() % 4 == 0)
                .map(match -> new Integrity(match.group(1), match.group(2)))
                .min(Comparator.comparingInt(integrity -> STRONGEST_FIRST.indexOf(integrity.algorithm())));
    }

    public static Integrity ofFile(String algorithm, Path file) throws IOException {
        return new Integrity(
                algorithm, Base64.getEncoder().encodeToString(Digests.ofFile("SHA-" + algorithm.substring(3), file)));
    }

    public static Integrity ofCached(String algorithm, Path file) {
        try {
            return ofFile(algorithm, file);
        } catch (IOException e) {
            throw new RugwatchException("cannot read " + file, e);
        }
    }

    public boolean matches(Path file) {
        return ofCached(algorithm, file).equals(this);
    }

    /** Reads the form that {@link #digest} writes. */
    public static Optional<Integrity> ofDigest(String digest) {
        return Optional.of(digest)
                .filter(text -> text.matches("sha512:\\p{XDigit}{128}|sha256:\\p{XDigit}{64}"))
                .map(text -> new Integrity(
                        text.substring(0, 6),
                        Base64.getEncoder().encodeToString(HexFormat.of().parseHex(text.substring(7)))));
    }

    /** As manifests write it: `sha512:HEX`. */
    public String digest() {
        return algorithm + ":" + hex();
    }

    public String hex() {
        return HexFormat.of().formatHex(Base64.getDecoder().decode(base64));
    }

    @Override
    public String toString() {
        return algorithm + "-" + base64;
    }
}
