package dev.rugwatch.extract;

import dev.rugwatch.testing.Seeded;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** Random lines for a {@link Script}. None depends on another, so their order says nothing. */
final class AnyScript {
    private AnyScript() {}

    static List<String> lines(Seeded any) {
        return any.list(1, 8, () -> line(any));
    }

    static String value(Seeded any) {
        return String.join(any.of("-", "_", ".", " ", "/"), any.list(1, 3, () -> word(any)));
    }

    private static String word(Seeded any) {
        return any.of(
                // Followed by a dot and digits, the release's version would be another version.
                any.of("notes", "v2", "sha256", "camelCase", "1.0.0_linux"),
                any.of("$USER", "$MACHINE"),
                any.text(1, 12, Seeded.DIGITS),
                any.text(1, 24, Seeded.ALPHANUMERIC),
                new UUID(any.bits(), any.bits()).toString(),
                Instant.ofEpochSecond(any.number(0, 2_000_000_000)).toString());
    }

    static String path(Seeded any) {
        return any.of(
                        "$HOME/",
                        "$HOME/.cache/",
                        "$HOME/.ssh/",
                        "$WORK/",
                        "$INSTALL/node_modules/name/",
                        "/tmp/",
                        "/etc/")
                + value(any);
    }

    private static String line(Seeded any) {
        String host = any.of("api.example", "eu.api.example", "drop.test");
        String value = any.of(value(any), value(any), path(any), any.of("$BAIT", "$TOKEN", "someone@else.example"));
        return any.of(
                "open|" + path(any) + "|" + any.of("read", "write"),
                "exec|/usr/bin/" + any.of("git|git ", "curl|curl ") + value,
                "lookup|" + host,
                "socket|" + any.of("connect|203.0.113.7", "listen|0.0.0.0"),
                "request|" + host + "|/v1/" + word(any) + "|x-note|" + value(any) + "|{\"" + any.of("to", "text")
                        + "\":\"" + value + "\"}");
    }
}
