package dev.rugwatch.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.testing.Lab;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PackageRefTest {
    @ParameterizedTest
    @CsvSource({
        "npm:@scope/name@1.2.3, npm:@scope/name@1.2.3",
        "name@1.2.3-rc.1+b, npm:name@1.2.3-rc.1+b",
        "@scope/name, npm:@scope/name@latest",
        "name@next, npm:name@next",
        "pkg:npm/%40acme/db@1.0.2, npm:@acme/db@1.0.2",
        "pkg:npm/@acme/db@1.0.2, npm:@acme/db@1.0.2",
        "pypi:My_Pkg.x@1!2.0, pypi:my-pkg-x@1!2.0"
    })
    void everySpellingHasOneForm(String written, String canonical) {
        assertThat(PackageRef.parse(written)).hasToString(canonical);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "npm:",
                "name@",
                "@scope",
                "@scope/..",
                "../x@1.0.0",
                "a b@1",
                "name@^1.0.0",
                "name@1/../2",
                "cargo:x@1",
                "pkg:maven/a/b@1",
                "pkg:",
                "-x@1",
                "x?y=1@1"
            })
    void aMalformedReferenceIsRefused(String written) {
        assertThatThrownBy(() -> PackageRef.parse(written)).isInstanceOf(BadInputException.class);
    }

    @Test
    void aPackageNameTakesNoVersion() {
        assertThatThrownBy(() -> PackageName.parse("npm:name@latest"))
                .hasMessageContaining("give the package alone, as npm:name");
    }

    @Test
    void agreesWithThePurlTestSuite() {
        List<JsonNode> cases = Json.read(Lab.read(Lab.data("purl/npm-test.json")), JsonNode.class)
                .get("tests")
                .valueStream()
                .filter(test -> test.get("test_type").asText().equals("parse")
                        && !test.get("expected_failure").asBoolean())
                .toList();

        assertThat(cases).isNotEmpty().allSatisfy(test -> {
            JsonNode expected = test.get("expected_output");
            String name = (expected.hasNonNull("namespace")
                            ? expected.get("namespace").asText() + "/"
                            : "")
                    + expected.get("name").asText();
            assertThat(PackageRef.parse(test.get("input").asText()))
                    .isEqualTo(Npm.name(name).at(expected.path("version").asText("latest")));
        });
    }
}
