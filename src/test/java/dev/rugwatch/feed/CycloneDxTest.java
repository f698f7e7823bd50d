package dev.rugwatch.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.Resources;
import dev.rugwatch.fact.Dependency;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.model.Json;
import dev.rugwatch.registry.Integrity;
import dev.rugwatch.testing.Contract;
import dev.rugwatch.testing.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CycloneDxTest {
    @Test
    void aScannedTreeIsValidAgainstThePublishedSchema(@TempDir Path folder) throws IOException {
        for (String schema : List.of("bom-1.6", "spdx", "jsf-0.82")) {
            Files.writeString(
                    folder.resolve(schema + ".schema.json"),
                    Resources.toString(Resources.getResource(schema + ".schema.json"), UTF_8)
                            .replaceFirst("\"\\$id\": \"[^\"]*\",", ""));
        }
        ObjectNode json = Json.read(Lab.read(Path.of("feed/examples/manifest.json")), ObjectNode.class);
        Dependency scoped = new Dependency(
                "node_modules/@s/a",
                "@s/a",
                "1.0.0",
                Integrity.ofFile("sha512", Path.of("LICENSE")).toString());
        json.putPOJO("dependencies", List.of(scoped, scoped, new Dependency("node_modules/b", "not a name", "", "")))
                .putPOJO("otherSystems", List.of(new Dependency("", "mac", "2.0.0", "")));

        ObjectNode bom = CycloneDx.of(Json.read(Json.write(json), Manifest.class));

        assertThat(Contract.violations(folder, "bom-1.6.schema.json", bom)).isEmpty();
        assertThat(bom.get("components"))
                .extracting(component -> component.path("purl").asText() + " "
                        + component.get("scope").asText() + " "
                        + component.path("hashes").size())
                .containsExactly(" required 0", "pkg:npm/%40s/a@1.0.0 required 1", "pkg:npm/mac@2.0.0 optional 0");
        assertThat(Contract.violations(folder, "bom-1.6.schema.json", bom.put("version", "one")))
                .isNotEmpty();
    }
}
