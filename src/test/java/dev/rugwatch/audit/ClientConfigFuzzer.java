package dev.rugwatch.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.SavedText;
import dev.rugwatch.testing.FuzzInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Sections: a file's extension, and a client's configuration. */
public final class ClientConfigFuzzer {
    private static final Map<String, String> ENVIRONMENT = Map.of("VERSION", "1.0.0", "API_TOKEN", "$1\\0123456789");

    private ClientConfigFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        FuzzInput input = new FuzzInput(data);
        Path path = Path.of("settings." + PlainText.head(input.text(), 20).replaceAll("\\W", ""));
        byte[] bytes = input.bytes();
        SavedText saved;
        try {
            saved = SavedText.decode(bytes);
        } catch (IOException notText) {
            return;
        }
        int last = saved.text().lastIndexOf('}');
        if (last >= 0) {
            assertThat(saved.replace(last, last + 1, "}").bytes()).isEqualTo(bytes);
        }
        ConfigFile file = ConfigFile.of(path, saved, ENVIRONMENT);
        if (file.fault() != null) {
            assertThat(file.fault().line()).isPositive();
        }
        for (Entry entry : file.entries().stream().limit(20).toList()) {
            assertThat(file.lineOf(entry)).isPositive();
            assertThat(Secrets.plaintext(entry)).doesNotHaveDuplicates();
            assertThat(Secrets.inherited(entry, ENVIRONMENT)).isSubsetOf("API_TOKEN");
            if (entry.start() instanceof Start.Published start) {
                assertThat(start.written().offset()).isBetween(0, saved.text().length());
                assertThat(start.pinned() && start.isRange()).isFalse();
            }
        }
    }
}
