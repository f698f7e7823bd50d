package dev.rugwatch.ecosystem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageName;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VersionRangeTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            npm:p;  ^1.2;               1.2.0 1.2.9 1.10.0
            npm:p;  ^0.2.0;             0.2.5
            npm:p;  ~1.2.0;             1.2.0 1.2.9
            npm:p;  1;                  1.2.0 1.2.9 1.10.0
            npm:p;  1.2.x;              1.2.0 1.2.9
            npm:p;  *;                  0.2.5 0.3.0 1.2.0 1.2.9 1.10.0 2.0.0
            npm:p;  >= 0.3 <=1.2;       0.3.0 1.2.0 1.2.9
            npm:p;  >1 || 0.2.0 - 0.2.9; 0.2.5 2.0.0
            pypi:p; >=1,<2,!=1.2.9;     1.2.0 1.10.0
            pypi:p; ~=1.2.0;            1.2.0 1.2.9
            pypi:p; ~=1.2;              1.2.0 1.2.9 1.10.0
            pypi:p; ==0.*;              0.2.5 0.3.0
            """)
    void allowsWhatTheInstallerWould(String name, String range, String allowed) {
        assertThat(Stream.of("0.2.5", "0.3.0", "1.2.0", "1.2.9", "1.3.0-rc.1", "1.10.0", "2.0.0")
                        .filter(new VersionRange(PackageName.parse(name), range)::allows))
                .containsExactly(allowed.split(" "));
    }

    @ParameterizedTest
    @CsvSource({"npm:p, ^one", "pypi:p, >>1"})
    void anUnreadableRangeIsBadInput(String name, String range) {
        assertThatThrownBy(() -> new VersionRange(PackageName.parse(name), range).allows("1.0.0"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(range);
    }
}
