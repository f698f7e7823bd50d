package dev.rugwatch.audit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class YamlTreeTest {
    @Test
    void ownKeysWinOverMergedOnesAndEarlierMergesOverLater() {
        Node server = Syntax.parse("settings.yaml", """
            base: &base {command: uvx, type: stdio, url: base, cwd: base}
            first: &first {<<: *base, command: npx}
            second: &second {command: bunx, name: second}
            server: {type: local, <<: [*first, *second], url: null}
            """).root().field("server").orElseThrow();

        assertThat(server.fields()).containsOnlyKeys("command", "type", "cwd", "name");
        assertThat(server.text("command")).contains("npx");
        assertThat(server.text("type")).contains("local");
    }
}
