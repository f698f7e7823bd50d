package dev.rugwatch.ecosystem.pypi;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rugwatch.model.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PypiConfigTest {
    private static final String UV_TOML = """
            \uFEFF[[index]]\r
            url = "https://default.test/simple"\r
            default = true\r
            [[index]]\r
            name = "our-team"\r
            url = "https://team.test/simple"\r
            [[index]]\r
            url = "https://explicit.test/simple"\r
            explicit = true\r
            """;

    @TempDir
    Path home;

    private PypiConfig load(String toml, Map<String, String> more) throws IOException {
        Files.writeString(Files.createDirectories(home.resolve(".config/uv")).resolve("uv.toml"), toml);
        Map<String, String> environment = new HashMap<>(more);
        environment.put("HOME", home.toString());
        return PypiConfig.load(new Settings(environment), () -> null);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            OTHER               | x                                  | team.test default.test
            UV_DEFAULT_INDEX    | https://variable.test/simple       | team.test variable.test
            UV_INDEX            | a=https://a.test/ https://b.test/  | a.test b.test team.test default.test
            RUGWATCH_PYPI_INDEX | https://only.test/                 | only.test
            """)
    void indexesAreAskedInUvsOrder(String variable, String value, String hosts) throws IOException {
        assertThat(load(UV_TOML, Map.of(variable, value)).indexes().stream()
                        .map(index -> index.address().getHost())
                        .collect(joining(" ")))
                .isEqualTo(hosts);
    }

    @Test
    void aNamedIndexGetsItsLoginAndNoOtherDoes() throws IOException {
        PypiConfig config =
                load(UV_TOML, Map.of("UV_INDEX_OUR_TEAM_USERNAME", "me", "UV_INDEX_OUR_TEAM_PASSWORD", "p:ss"));

        assertThat(config.indexes())
                .extracting(index -> config.authorization(index.address()))
                .containsExactly(Optional.of("Basic bWU6cDpzcw=="), Optional.empty());
    }

    @Test
    void aBrokenFileIsNamedAndNotQuoted() {
        assertThatThrownBy(() -> load("index-url = https://me:Zq8inert@a.test", Map.of()))
                .hasMessageContaining("uv.toml cannot be read")
                .hasMessageNotContaining("Zq8inert")
                .hasNoCause();
    }
}
