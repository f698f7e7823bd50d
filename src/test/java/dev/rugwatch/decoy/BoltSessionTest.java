package dev.rugwatch.decoy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BoltSessionTest {
    private static final String RUN = "\u00b3\u0010\u0088RETURN a";
    private static final String PULL = "\u00b1?\u00a1\u0081n\u00ff";

    private final TestConnection connection = new TestConnection(443);

    @BeforeEach
    void theFirstOfferOfAKnownVersionIsTaken() {
        assertThat(connection.send("``\u00b0\u0017" + "\0\0\1\u00ff" + "\0\10\10\5" + "\0\2\4\4" + "\0\0\0\3"))
                .isEqualTo("\0\0\10\5");
    }

    @Test
    void aQueryGetsOneRecordUntilItHasBeenAskedEnough() {
        String query = chunks(RUN + "\u00a0\u00a0") + chunks(PULL);

        assertThat(connection.send(query))
                .contains("\u0086fields\u0091\u0081a", "\u00b1q\u0091\u008c" + connection.canary());
        assertThat(connection.send(query)).contains(connection.canary());
        assertThat(connection.send(query)).doesNotContain(connection.canary());
    }

    @Test
    void aPasswordThatAChunkCutsInTwoIsRecordedWhole() {
        assertThat(connection.send(chunks("\u00b1j\u00a1\u008bcredentials\u0086sec", "ret")))
                .isEqualTo(chunks("\u00b1p\u00a0"));
        assertThat(connection.recorded()).contains("secret");
    }

    @Test
    void aDriversBookkeepingIsReadableAndCiphertextInAParameterIsNot() {
        connection.send((chunks("\u00b0\u000f") + chunks(PULL)).repeat(20));
        assertThat(connection.isUnreadable()).isFalse();

        connection.send(chunks(RUN + "\u00a1\u0081a\u00ccd" + TestConnection.noise(100) + "\u00a0"));
        assertThat(connection.isUnreadable()).isTrue();
    }

    @ParameterizedTest
    @MethodSource("malformedParameters")
    void whatCannotBeTranscribedWholeIsKeptAsItCameAndFails(String parameters) {
        String message = chunks(RUN + parameters + "\u00a0");

        assertThat(connection.send(message)).contains("Request.Invalid");
        assertThat(connection.recorded()).endsWith(message);
    }

    static Stream<String> malformedParameters() {
        return Stream.of(
                "\u00a2\u0081a\u0086secret\u0081a\u0080",
                "\u00a0\u00a0secret",
                "\u00ce\u007f\u00ff\u00ff\u00f0",
                "\u0091".repeat(60_000) + "\1");
    }

    private static String chunks(String... parts) {
        StringBuilder message = new StringBuilder();
        for (String part : parts) {
            message.append((char) (part.length() >> 8))
                    .append((char) (part.length() & 0xff))
                    .append(part);
        }
        return message + "\0\0";
    }
}
