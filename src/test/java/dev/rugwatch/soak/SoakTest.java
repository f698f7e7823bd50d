package dev.rugwatch.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The short soak: each fault once, but for those that `StallingTest` has. */
@Tag("machine")
class SoakTest {
    @Test
    @Tag("long")
    void everyReleaseIsPublishedOnceAndNothingIsLeft() throws IOException {
        Soak soak = new Soak();
        soak.kills = 4;
        soak.noStalls = true;

        assertThat(soak.call()).isZero();
    }
}
