package dev.rugwatch.feed;

import static java.util.Objects.requireNonNullElse;

import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.store.Keys;
import jakarta.inject.Singleton;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The service's signing keys. After a rotation the old key signs beside the new one for a while, so readers can move over. */
@Singleton
public final class Keyring {
    private static final Duration OVERLAP = Duration.ofDays(30);

    public record Published(
            String keyid,
            String algorithm,
            String publicKey,
            Instant createdAt,
            @Nullable Instant retiredAt,
            boolean revoked) {}

    /** Newest first. */
    public record Document(List<Published> keys) {}

    private final Keys keys;
    private final InstantSource clock;

    Keyring(Keys keys, InstantSource clock) {
        this.clock = clock;
        this.keys = keys;
    }

    private List<Keys.Key> all() {
        List<Keys.Key> stored = keys.all();
        if (stored.stream().anyMatch(key -> key.retiredAt() == null)) {
            return stored;
        }
        keys.add(generate(clock.instant()), false);
        return keys.all();
    }

    public Document document() {
        return new Document(all().stream()
                .map(key -> new Published(
                        key.id(),
                        "ed25519",
                        VerifyingKey.decode(key.publicKey()).pem(),
                        key.createdAt(),
                        key.retiredAt(),
                        key.privateKey() == null))
                .toList());
    }

    public void rotate() {
        keys.add(generate(clock.instant()), true);
    }

    public boolean revoke(String id) {
        return keys.revoke(id);
    }

    Envelope seal(Statement statement) {
        Instant oldest = clock.instant().minus(OVERLAP);
        Map<String, UnaryOperator<byte[]>> signers = new LinkedHashMap<>();
        for (Keys.Key key : all()) {
            String secret = key.privateKey();
            if (secret != null
                    && requireNonNullElse(key.retiredAt(), Instant.MAX).isAfter(oldest)) {
                signers.put(key.id(), message -> sign(secret, message));
            }
        }
        return Envelope.seal(statement, signers);
    }

    static Keys.Key generate(Instant now) {
        try {
            KeyPair pair = KeyPairGenerator.getInstance(VerifyingKey.ALGORITHM).generateKeyPair();
            Base64.Encoder base64 = Base64.getEncoder();
            return new Keys.Key(
                    new VerifyingKey(pair.getPublic()).id(),
                    base64.encodeToString(pair.getPublic().getEncoded()),
                    base64.encodeToString(pair.getPrivate().getEncoded()),
                    now.truncatedTo(ChronoUnit.MILLIS),
                    null);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    static byte[] sign(String privateKey, byte[] message) {
        try {
            Signature signer = Signature.getInstance(VerifyingKey.ALGORITHM);
            signer.initSign(KeyFactory.getInstance(VerifyingKey.ALGORITHM)
                    .generatePrivate(new PKCS8EncodedKeySpec(Base64.getDecoder().decode(privateKey))));
            signer.update(message);
            return signer.sign();
        } catch (GeneralSecurityException e) {
            throw new RugwatchException("cannot sign", e);
        }
    }
}
