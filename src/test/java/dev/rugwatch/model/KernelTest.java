package dev.rugwatch.model;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KernelTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"5.17.0", "6.1.0-37-cloud-amd64", "6.12.48+deb13-amd64", "6.6.87.2-microsoft-standard-WSL2"})
    void aRecentOneIsFit(String release) {
        assertThatCode(new Kernel(release, "amd64", true)::requireFit).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @CsvSource({
        "5.15.0-139-generic, amd64, true, this is 5.15.0-139-generic; upgrade",
        "5.4.0, amd64, true, upgrade",
        "4.18.0-553.el8_10.x86_64, amd64, true, upgrade",
        "6.8.0, aarch64, true, use an x86-64 machine",
        "6.8.0, amd64, false, CONFIG_DEBUG_INFO_BTF"
    })
    void anotherIsToldItsRemedy(String release, String architecture, boolean hasTypes, String remedy) {
        assertThatThrownBy(new Kernel(release, architecture, hasTypes)::requireFit)
                .hasMessageContaining(remedy);
    }
}
