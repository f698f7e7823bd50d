package dev.rugwatch.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Message digests that every JDK has. */
public final class Digests {
    private Digests() {}

    public static MessageDigest of(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    public static String sha256(String text) {
        return HexFormat.of().formatHex(of("SHA-256").digest(text.getBytes(UTF_8)));
    }

    /** Compares digests, so that the time taken tells nothing, not even the length. */
    public static boolean sameSecret(String one, String other) {
        return MessageDigest.isEqual(sha256(one).getBytes(UTF_8), sha256(other).getBytes(UTF_8));
    }

    public static byte[] ofFile(String algorithm, Path file) throws IOException {
        try (DigestInputStream in = new DigestInputStream(Files.newInputStream(file), of(algorithm))) {
            in.transferTo(OutputStream.nullOutputStream());
            return in.getMessageDigest().digest();
        }
    }
}
