package dev.rugwatch.ecosystem;

import static dev.rugwatch.testing.Seeded.forAll;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.ecosystem.pypi.Pypi;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.testing.Seeded;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VersionOrderPropertiesTest {
    /** Few values, so that versions often differ only in a late part. */
    private static String number(Seeded any) {
        return any.of("0", "1", "1", "2", "10");
    }

    private static String version(String ecosystem, Seeded any) {
        String labels = String.join(".", any.list(1, 3, () -> any.of("0", "2", "10", "a", "rc", "1a")));
        return switch (ecosystem) {
            case "npm" ->
                "1." + any.of("2", "10") + ".0" + any.of("", "-" + labels) + any.of("", "", "+" + number(any));
            case "pypi" ->
                any.of("", "", "", "1!")
                        + String.join(".", any.list(1, 2, () -> number(any)))
                        + any.of("", any.of("a", "b", "rc", "-c", ".alpha") + number(any))
                        + any.of("", any.of(".post", "-") + number(any))
                        + any.of("", ".dev" + number(any))
                        + any.of("", "+" + labels);
            default -> throw new IllegalArgumentException(ecosystem);
        };
    }

    @ParameterizedTest
    @ValueSource(strings = {"npm", "pypi"})
    void theOrderIsTotal(String ecosystem) {
        VersionScheme scheme = VersionScheme.of(PackageName.parse(ecosystem + ":name"));
        forAll(20, any -> {
            List<String> sorted = any.list(25, 25, () -> version(ecosystem, any)).stream()
                    .sorted(scheme)
                    .toList();
            // In a total order, how any two compare follows from how neighbours do.
            int[] rank = new int[sorted.size()];
            for (int index = 1; index < rank.length; index++) {
                rank[index] = rank[index - 1] + (scheme.compare(sorted.get(index - 1), sorted.get(index)) == 0 ? 0 : 1);
            }
            for (int one = 0; one < rank.length; one++) {
                for (int other = 0; other < rank.length; other++) {
                    assertThat(Integer.signum(scheme.compare(sorted.get(one), sorted.get(other))))
                            .as("%s against %s", sorted.get(one), sorted.get(other))
                            .isEqualTo(Integer.compare(rank[one], rank[other]));
                }
            }
        });
    }

    @Test
    void npmVersionsTieOnlyWithThemselves() {
        forAll(500, any -> {
            String one = version("npm", any);
            String other = version("npm", any);

            assertThat(Npm.ECOSYSTEM.versions().compare(one, other) == 0)
                    .as("%s ties with %s", one, other)
                    .isEqualTo(one.equals(other));
        });
    }

    @Test
    void theStagesOfAPythonReleaseComeInOrder() {
        forAll(100, any -> {
            List<String> stages = Stream.of(".dev", "a", "b", "rc", "+", ".post")
                    .map(stage -> "1.2" + ".0".repeat(any.number(0, 2)) + stage + number(any))
                    .toList();

            assertThat(any.shuffled(stages).stream().sorted(Pypi.ECOSYSTEM.versions()))
                    .containsExactlyElementsOf(stages);
        });
    }
}
