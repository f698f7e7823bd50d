package dev.rugwatch.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rugwatch.testing.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingTest {
    @Test
    void theManualNamesEverySetting() throws IOException, IllegalAccessException {
        List<String> names = new ArrayList<>();
        for (java.lang.reflect.Field field : Setting.class.getFields()) {
            names.add(((Setting<?>) field.get(null)).name());
        }

        try (Stream<Path> pages = Files.list(Path.of("docs"))) {
            assertThat(pages.filter(page -> page.toString().endsWith(".md"))
                            .map(Lab::read)
                            .collect(Collectors.joining()))
                    .contains(names);
        }
    }

    @ParameterizedTest
    @CsvSource({"' 90m ', PT1H30M", "500ms, PT0.5S", "'', PT72H"})
    void aDurationHasAUnitAndABlankOneIsTheDefault(String text, Duration expected) {
        assertThat(new Settings(Map.of(Setting.HOLD.name(), text)).get(Setting.HOLD))
                .isEqualTo(expected);
    }

    @Test
    void aBadValueIsRefusedByName() {
        assertThatThrownBy(() -> new Settings(Map.of("RUGWATCH_HOLD", "3 days")).get(Setting.HOLD))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("RUGWATCH_HOLD: '3 days'");
    }
}
