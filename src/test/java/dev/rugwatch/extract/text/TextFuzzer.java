package dev.rugwatch.extract.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.extract.wording.Sentences;
import dev.rugwatch.extract.wording.Surroundings;
import dev.rugwatch.extract.wording.Wording;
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
        List<SteeringText.Hit> hits = new SteeringText(Set.of("own_tool")).in(text, true);
        assertThat(hits).extracting(SteeringText.Hit::kind).doesNotHaveDuplicates();
        assertThat(hits).noneMatch(hit -> hit.excerpt().text().isEmpty());
        assertThat(PlainText.visible(text).codePoints().noneMatch(PlainText::invisible))
                .isTrue();
        List<String> sentences = Sentences.of(text);
        assertThat(Wording.inListing(
                        sentences,
                        _ -> true,
                        new Surroundings(Set.of(), Set.of("notes"), Set.of(), Set.of(), Set.of())))
                .allMatch(passage -> String.join(" ", sentences).contains(passage.text()));
        assertThat(ListOrder.sorted(text)).hasSameSizeAs(text);
        assertThat(VaryingText.generalise(text).isEmpty()).isEqualTo(text.isEmpty());
        assertThat(text.endsWith(Domains.registrable(text))).isTrue();
    }
}
