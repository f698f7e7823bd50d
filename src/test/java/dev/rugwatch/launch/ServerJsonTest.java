package dev.rugwatch.launch;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageRef;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerJsonTest {
    @ParameterizedTest
    @CsvSource({"1.9.0, 1.9.0", "1.10.3, 1.10.0", "1.9.5, 1.9.0", "0.0.1, 0.1.0", "2.0.0, 1.10.0"})
    void theLaunchIsThatOfTheNearestVersionInAnyOrder(String release, String expected) {
        List<JsonNode> servers = Stream.of("1.10.0", "1.9.0", "0.1.0")
                .map(version -> Json.read("""
                {"version": "%1$s", "packages": [{"registryType": "npm", "identifier": "a", "packageArguments": [{"value": "%1$s"}]}]}
                """.formatted(version), JsonNode.class))
                .toList();

        assertThat(List.of(servers, servers.reversed()))
                .allSatisfy(listed -> assertThat(ServerJson.example(PackageRef.parse("a@" + release), listed)
                                .orElseThrow()
                                .arguments())
                        .containsExactly(expected));
    }
}
