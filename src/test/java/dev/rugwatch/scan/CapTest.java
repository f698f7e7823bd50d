package dev.rugwatch.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CapTest {
    @Test
    void onlyWhatIsRefusedIsAGap() {
        Gaps gaps = new Gaps();
        Cap cap = new Cap(2, "calls", gaps);

        assertThat(List.of(cap.admits(), cap.admits())).containsOnly(true);
        assertThat(gaps.all()).isEmpty();
        assertThat(List.of(cap.admits(), cap.admits())).containsOnly(false);
        assertThat(gaps.all()).containsExactly("calls were cut off after 2");
    }
}
