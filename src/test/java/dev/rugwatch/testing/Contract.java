package dev.rugwatch.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.rugwatch.model.Json;
import java.nio.file.Path;
import java.util.List;

/** Checks documents against JSON Schemas, by default those in `feed/`. */
public final class Contract {
    private static final String BASE = "https://schemas.test/";

    private Contract() {}

    public static void assertValid(String schema, Object document) {
        assertThat(violations(Path.of("feed"), schema + ".schema.json", document))
                .isEmpty();
    }

    /** @param location a file in the folder, with a fragment if need be */
    public static List<String> violations(Path folder, String location, Object document) {
        return SchemaRegistry.withDefaultDialect(
                        SpecificationVersion.DRAFT_2020_12,
                        builder -> builder.schemas(uri ->
                                uri.startsWith(BASE) ? Lab.read(folder.resolve(uri.substring(BASE.length()))) : null))
                .getSchema(SchemaLocation.of(BASE + location))
                .validate(Json.read(Json.canonical(document), JsonNode.class))
                .stream()
                .map(Object::toString)
                .toList();
    }
}
