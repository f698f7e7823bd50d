package dev.rugwatch.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.testing.FuzzInput;
import java.net.URLEncoder;

/** Sections: a database's address, and a password. */
public final class DatabaseUrlFuzzer {
    private DatabaseUrlFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        FuzzInput input = new FuzzInput(data);
        String url = input.text();
        FuzzInput.unlessRefused(() -> Database.parse(url)).ifPresent(database -> {
            assertThat(database.toString()).startsWith("postgresql:").doesNotContain("?");
            assertThat(database.quarkusProperties().values()).noneMatch(value -> value.contains("$"));
        });

        String password = input.text();
        String encoded = URLEncoder.encode(password, UTF_8).replace("+", "%20");
        assertThat(Database.parse("postgresql://owner:" + encoded + "@db.test:5432/rugwatch"))
                .isEqualTo(new Database("jdbc:postgresql://db.test:5432/rugwatch", "owner", password));
    }
}
