package dev.rugwatch.feed;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RenovatePresetTest {
    /** Renovate matches with RE2. */
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            "command": "npx", "args": ["-y", "@s/p@1.2.3", "user@10.0.0.1"]                     => npm @s/p 1.2.3
            "args": ["/c", "npx.cmd", "--registry=http://r.test/gate/npm/p/", "p@1.0.0-rc.1"]   => npm p 1.0.0-rc.1
            "command": "pnpm dlx --package=p@1.0.0 exe"                                         => npm p 1.0.0
            command: npx|  args:|    - -y|    - p@1.0.0                                         => npm p 1.0.0
            command = "uvx"|args = ["--python", "3.13", "--from", "My_P[a,b]==1.0", "exe"]      => pypi My_P 1.0
            "command": "uv", "args": ["tool", "run", "p@2026.1.1"]                              => pypi p 2026.1.1
            "command": "npx", "args": ["-y", "p", "user@10.0.0.1"]                              => ``
            "command": "npx", "args": ["p@latest"], "env": {"A": "q@1.0.0"}                     => ``
            """)
    void findsEachPinAndNothingElse(String text, String expected) {
        List<String> found = new ArrayList<>();
        for (JsonNode manager : RenovatePreset.of("https://rugwatch.example").get("customManagers")) {
            com.google.re2j.Matcher pin = com.google.re2j.Pattern.compile(
                            manager.at("/matchStrings/0").asText())
                    .matcher(text.replace('|', '\n'));
            while (pin.find()) {
                found.add(manager.get("datasourceTemplate").asText().replace("custom.rugwatch-", "") + " "
                        + pin.group("depName") + " " + pin.group("currentValue"));
            }
        }

        assertThat(String.join(", ", found)).isEqualTo(expected);
    }
}
