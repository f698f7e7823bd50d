package dev.rugwatch.feed;

import static dev.rugwatch.testing.FuzzInput.unlessRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.model.Json;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.testing.FuzzInput;
import java.util.List;
import java.util.Map;

/** Sections: an envelope, and public keys. */
public final class EnvelopeFuzzer {
    /** The key that signed the seed. Its private half was thrown away, so nothing else can verify. */
    private static final List<VerifyingKey> TRUSTED =
            VerifyingKey.allIn("MCowBQYDK2VwAyEAP2If7amhdrIUdajk6/dg/yJMN5PXDErDcCudaLD5184=");

    private EnvelopeFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        FuzzInput input = new FuzzInput(data);
        Envelope.parse(input.bytes()).ifPresent(EnvelopeFuzzer::check);
        String keys = input.text();
        unlessRefused(() -> VerifyingKey.allIn(keys))
                .ifPresent(all -> all.forEach(key -> {
                    assertThat(VerifyingKey.allIn(key.pem())).containsExactly(key);
                    assertThat(key.verifies(data, new byte[1])).isFalse();
                }));
    }

    private static void check(Envelope envelope) {
        try {
            Statement claimed = envelope.statement();
            assertThat(claimed).isNotNull();
            assertThat(envelope.verify(TRUSTED)).isEqualTo(TRUSTED.getFirst());
            assertThat(Json.canonical(claimed))
                    .isEqualTo(Json.canonical(Statement.of(
                            List.of(Statement.Subject.of("pkg:npm/name@1.0.0", "sha512:00")),
                            Statement.DIFF,
                            Map.of())));
        } catch (RugwatchException refused) {
            assertThat(refused.getMessage()).isNotBlank();
        }
    }
}
