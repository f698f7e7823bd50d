package dev.rugwatch.feed;

import com.google.common.base.Splitter;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Digests;
import dev.rugwatch.model.Json;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** An Ed25519 public key. Its id is the SHA-256 of its DER form. */
public record VerifyingKey(PublicKey key) {
    static final String ALGORITHM = "Ed25519";
    private static final String DER_PREFIX = "MCowBQYDK2VwAyEA";

    /** @param base64 of the DER form, or of the bare 32 bytes */
    static VerifyingKey decode(String base64) {
        try {
            byte[] der = Base64.getDecoder().decode(base64.startsWith(DER_PREFIX) ? base64 : DER_PREFIX + base64);
            return new VerifyingKey(KeyFactory.getInstance(ALGORITHM).generatePublic(new X509EncodedKeySpec(der)));
        } catch (IllegalArgumentException | GeneralSecurityException e) {
            throw new BadInputException("that is not an Ed25519 public key", e);
        }
    }

    /** Reads PEM, base64, or the document at `/v1/keys`, whose revoked keys are left out. */
    public static List<VerifyingKey> allIn(String text) {
        List<VerifyingKey> keys = Json.tryParse(text.replace("\uFEFF", ""))
                .map(json -> (json.has("keys") ? json.get("keys").valueStream() : Stream.of(json))
                        .filter(key -> !key.path("revoked").asBoolean())
                        .map(key -> key.path("publicKey").asText()))
                .orElse(Stream.of(text))
                .flatMap(pem -> Splitter.onPattern("-----[A-Z ]+-----").splitToStream(pem))
                .map(base64 -> base64.replaceAll("[\\s\uFEFF]", ""))
                .filter(base64 -> !base64.isEmpty())
                .map(VerifyingKey::decode)
                .toList();
        if (keys.isEmpty()) {
            throw new BadInputException("it holds no public key");
        }
        return keys;
    }

    public String id() {
        return HexFormat.of().formatHex(Digests.of("SHA-256").digest(key.getEncoded()));
    }

    String pem() {
        return "-----BEGIN PUBLIC KEY-----\n" + Base64.getEncoder().encodeToString(key.getEncoded())
                + "\n-----END PUBLIC KEY-----\n";
    }

    boolean verifies(byte[] message, byte[] signature) {
        try {
            Signature verifier = Signature.getInstance(ALGORITHM);
            verifier.initVerify(key);
            verifier.update(message);
            return verifier.verify(signature);
        } catch (GeneralSecurityException e) {
            return false;
        }
    }
}
