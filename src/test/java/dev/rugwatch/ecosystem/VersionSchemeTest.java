package dev.rugwatch.ecosystem;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.ecosystem.pypi.Pypi;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VersionSchemeTest {
    @Test
    void pythonVersionsFollowPep440() {
        List<String> ordered = List.of(
                "1.9",
                "1.10",
                "2.0.dev1",
                "2.0a1.dev1",
                "2.0a1",
                "2.0a1.post1",
                "2.0b1",
                "2.0rc1",
                "2.0",
                "2.0+x",
                "2.0+1",
                "2.0+1.a",
                "2.0+10",
                "2.0.post1.dev1",
                "2.0.post1",
                "2.0.1",
                "2026.8.18",
                "2026.10.10",
                "99999999999999999999",
                "1!0.1");
        List<String> shuffled = new ArrayList<>(ordered);
        Collections.shuffle(shuffled, new Random(1));

        assertThat(shuffled.stream().sorted(Pypi.ECOSYSTEM.versions())).containsExactlyElementsOf(ordered);
        assertThat(Pypi.ECOSYSTEM.versions().predecessors(ordered, "2.0")).containsExactly("1.10", "1.9");
    }

    @ParameterizedTest
    @CsvSource({
        "2.0, v2.0.0",
        "2.0a1, 2.0-ALPHA.1",
        "2.0rc0, 2.0pre",
        "2.0rc2, 2.0c2",
        "2.0.post3, 2.0-3",
        "2.0.post3, 2.0rev3",
        "1.2, 0!01.02"
    })
    void spellingsOfOneVersionAreFound(String listed, String asked) {
        assertThat(Pypi.ECOSYSTEM.versions().find(List.of("0.1", listed), asked))
                .contains(listed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"latest", "1..2", "1.0-foo", "1.0+", ""})
    void otherTextIsNoVersion(String text) {
        assertThat(Pypi.ECOSYSTEM.versions().valid(text)).isFalse();
    }
}
