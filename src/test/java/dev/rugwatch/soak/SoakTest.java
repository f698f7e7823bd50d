package dev.rugwatch.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The short soak: each fault once. */
@Tag("machine")
class SoakTest {
    @Test
    void everyReleaseIsPublishedOnceAndNothingIsLeft() throws IOException {
        Soak soak = new Soak();
        soak.kills = 4;

        assertThat(soak.call()).isZero();
    }
}
