package dev.rugwatch.model;

import static dev.rugwatch.testing.Seeded.forAll;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.ecosystem.pypi.Pypi;
import dev.rugwatch.testing.Seeded;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class PackageRefPropertiesTest {
    private static String word(Seeded any, String punctuation) {
        return any.text(1, 2, Seeded.ALPHANUMERIC)
                + any.text(0, 6, "aZ0" + punctuation)
                + any.text(1, 1, Seeded.ALPHANUMERIC);
    }

    private static PackageRef reference(Seeded any) {
        PackageName name = any.of(List.of(
                Npm.name(word(any, "._~-")),
                Npm.name("@" + word(any, "._~-") + "/" + word(any, "._~-")),
                Pypi.name(word(any, "._-"))));
        return name.at(any.of(PackageRef.LATEST, word(any, ".+!_-")));
    }

    @Test
    void aReferenceSurvivesEachOfItsSpellings() {
        forAll(500, any -> {
            PackageRef ref = reference(any);

            assertThat(PackageRef.parse(ref.toString())).isEqualTo(ref);
            assertThat(PackageRef.parse(ref.purl())).isEqualTo(ref);
            assertThat(Json.read(Json.canonical(ref), PackageRef.class)).isEqualTo(ref);
            assertThat(PackageName.parse(ref.name().toString())).isEqualTo(ref.name());
        });
    }

    @Test
    void caseAndSeparatorsDoNotTellPythonPackagesApart() {
        forAll(200, any -> {
            List<String> words = any.list(1, 4, () -> any.text(1, 4, Seeded.LOWER + Seeded.DIGITS));
            String other = String.join(any.text(1, 3, "-_."), words).toUpperCase(Locale.ROOT);

            assertThat(PackageName.parse("pypi:" + other)).hasToString("pypi:" + String.join("-", words));
        });
    }
}
