package dev.rugwatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.pipeline.Role;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServeCommandTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        API     | secret                       | http://127.0.0.1:8080 | the admin token is easy to guess
        API     | aaaabbbbaaaabbbbaaaabbbb     | http://127.0.0.1:8080 | the admin token is easy to guess
        API     | 0f8e7d6c5b4a39281706f5e4d3c2 |                       | messages will have no links, since this process listens on every address; set RUGWATCH_PUBLIC_URL
        WATCHER | secret                       |                       | messages will have no links, since this process serves no pages; set RUGWATCH_PUBLIC_URL
        API     | 0f8e7d6c5b4a39281706f5e4d3c2 | http://127.0.0.1:8080 |
        WORKER  | secret                       |                       |
        """)
    void startUpWarnsOfAWeakTokenAndOfMissingLinks(Role role, String token, String address, String expected) {
        assertThat(ServeCommand.warnings(Set.of(role), token, Optional.ofNullable(address)))
                .map(warning -> warning.replaceFirst("; use .*", ""))
                .isEqualTo(Stream.ofNullable(expected).toList());
    }
}
