package dev.rugwatch.extract.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.knowledge.Domains;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.testing.FuzzInput;
import java.util.List;
import java.util.Set;

/** Text that a server shows, or a name or value that it sends. */
public final class TextFuzzer {
    private TextFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        String text = new FuzzInput(data).text();
        List<SteeringText.Hit> hits = SteeringText.in(text, true, Set.of("own_tool"));
        assertThat(hits).extracting(SteeringText.Hit::kind).doesNotHaveDuplicates();
        assertThat(hits).noneMatch(hit -> hit.excerpt().text().isEmpty());
        assertThat(PlainText.visible(text).codePoints().noneMatch(PlainText::invisible))
                .isTrue();
        assertThat(VaryingText.generalise(text).isEmpty()).isEqualTo(text.isEmpty());
        assertThat(text.endsWith(Domains.registrable(text))).isTrue();
    }
}
