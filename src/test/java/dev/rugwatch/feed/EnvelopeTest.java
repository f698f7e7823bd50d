package dev.rugwatch.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.model.Json;
import dev.rugwatch.store.Keys;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EnvelopeTest {
    private static final Keys.Key KEY = Keyring.generate(Instant.EPOCH);
    private static final List<VerifyingKey> TRUSTED = VerifyingKey.allIn(KEY.publicKey());

    private static boolean accepted(byte[] bytes, List<VerifyingKey> keys) {
        try {
            return Envelope.parse(bytes).map(envelope -> envelope.verify(keys)).isPresent();
        } catch (Envelope.RejectedException e) {
            return false;
        }
    }

    @Test
    void whatIsSignedFollowsDsse() {
        assertThat(new String(Envelope.signed("{}".getBytes(UTF_8)), UTF_8))
                .isEqualTo("DSSEv1 28 application/vnd.in-toto+json 2 {}");
    }

    @Test
    void noChangedByteAndNoOtherKeyIsAccepted() {
        byte[] sealed = Json.canonical(Envelope.seal(
                        Statement.of(
                                List.of(Statement.Subject.of("pkg:npm/name@1.0.0", "sha512:00")),
                                Statement.DIFF,
                                Map.of()),
                        Map.of(KEY.id(), message -> Keyring.sign(KEY.privateKey(), message))))
                .getBytes(UTF_8);

        assertThat(accepted(sealed, TRUSTED)).isTrue();
        assertThat(accepted(
                        sealed,
                        VerifyingKey.allIn(Keyring.generate(Instant.EPOCH).publicKey())))
                .isFalse();
        assertThat(IntStream.range(0, sealed.length).filter(index -> {
                    byte[] changed = sealed.clone();
                    changed[index] ^= 1;
                    return accepted(changed, TRUSTED);
                }))
                .isEmpty();
    }
}
