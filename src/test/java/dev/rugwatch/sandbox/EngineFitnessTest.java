package dev.rugwatch.sandbox;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.Settings;
import dev.rugwatch.testing.StandIn;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EngineFitnessTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Podman Engine | debian         | name=seccomp  | is Podman
            Engine        | Docker Desktop | name=seccomp  | is Docker Desktop
            Engine        | Debian         | name=rootless | is rootless
            Engine        | Debian         | name=seccomp  | runs on another kernel
            """)
    void anEngineThatCannotScanIsNamedBeforeAnythingIsBuilt(String part, String system, String security, String said)
            throws IOException {
        try (StandIn engine = new StandIn()) {
            engine.serve("/_ping", "OK");
            engine.serve("/version", "{\"Components\": [{\"Name\": \"%s\"}]}".formatted(part));
            engine.serve(
                    "/info",
                    "{\"OperatingSystem\": \"%s\", \"SecurityOptions\": [\"%s\"], \"KernelVersion\": \"6.0.0-other\"}"
                            .formatted(system, security));

            assertThatThrownBy(() -> Engine.open(
                            new Settings(Map.of("DOCKER_HOST", engine.url.replace("http", "tcp"))), _ -> {}))
                    .isInstanceOf(RugwatchException.class)
                    .hasMessageContainingAll("the engine " + said, "DOCKER_HOST");
        }
    }
}
