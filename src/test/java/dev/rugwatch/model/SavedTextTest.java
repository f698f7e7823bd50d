package dev.rugwatch.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SavedTextTest {
    private static final String CONFIGURATION = "// %1$s\r\n{\"%1$s\": [\"npx\", \"%2$s\", \"%1$s\"]}\r\n";

    private static byte[] pinned(SavedText saved) {
        int start = saved.text().indexOf("p@latest");
        return saved.replace(start, start + "p@latest".length(), "p@1.0.0").bytes();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void unicodeIsReadExactlyAndEditedInPlace(String charset) throws IOException {
        String name = "café 郵便 📬";
        for (String mark : List.of("", "\uFEFF")) {
            for (String text : List.of("", "#", "npm:a\n", "# the servers of the team in the café\nnpm:a\n")) {
                assertThat(SavedText.decode((mark + text).getBytes(Charset.forName(charset)))
                                .text())
                        .isEqualTo(text);
            }
            SavedText saved = SavedText.decode(
                    (mark + CONFIGURATION.formatted(name, "p@latest")).getBytes(Charset.forName(charset)));

            assertThat(saved.text()).isEqualTo(CONFIGURATION.formatted(name, "p@latest"));
            assertThat(pinned(saved))
                    .isEqualTo((mark + CONFIGURATION.formatted(name, "p@1.0.0")).getBytes(Charset.forName(charset)));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "windows-1252, café",
        "windows-1252, Müller’s “Büro” €",
        "windows-1250, zażółć",
        "windows-1251, почта",
        "windows-1255, שלום",
        "IBM850, größe"
    })
    void aCodePageKeepsItsSyntaxWhenReadAndItsBytesWhenEdited(Charset charset, String name) throws IOException {
        String text = CONFIGURATION.formatted(name, "p@latest");
        SavedText saved = SavedText.decode(text.getBytes(charset));

        assertThat(saved.text().replaceAll("\\P{ASCII}+", "?")).isEqualTo(text.replaceAll("\\P{ASCII}+", "?"));
        assertThat(pinned(saved))
                .isEqualTo(CONFIGURATION.formatted(name, "p@1.0.0").getBytes(charset));
    }

    @Test
    void aLetterFarIntoALongFileIsStillUtf8() throws IOException {
        String text = "the one and the other ".repeat(10_000) + "é";

        assertThat(SavedText.decode(text.getBytes(UTF_8)).text()).isEqualTo(text);
    }

    @Test
    void bytesThatBeginNoTextAreRefused() {
        assertThatIOException().isThrownBy(() -> SavedText.decode(new byte[] {0, 0, '{', 0}));
    }
}
