package dev.rugwatch.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.testing.Contract;
import dev.rugwatch.testing.Lab;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    @ParameterizedTest
    @ValueSource(strings = {"arrays", "french", "structures", "unicode", "values", "weird"})
    void canonicalFormAgreesWithTheRfcVectors(String name) {
        assertThat(Json.canonical(Json.read(Lab.read(Lab.data("jcs/input/" + name + ".json")), JsonNode.class)))
                .isEqualTo(Lab.read(Lab.data("jcs/output/" + name + ".json")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"manifest", "diff", "lookup", "feed"})
    void thePublishedExamplesFitTheirSchemasAndAnEmptyDocumentDoesNot(String name) {
        Contract.assertValid(name, Json.read(Lab.read(Path.of("feed/examples", name + ".json")), JsonNode.class));
        assertThat(Contract.violations(Path.of("feed"), name + ".schema.json", Json.object()))
                .isNotEmpty();
    }

    @Test
    void documentsAreFoundAmongOtherText() {
        assertThat(Json.within(
                        "A long opening, with [a link] and a {hole}: {\"a\": [1]}[2] then {\"b\": 3}, and {\"cut"))
                .map(Object::toString)
                .containsExactly("{\"a\":[1]}", "[2]", "{\"b\":3}");
    }
}
