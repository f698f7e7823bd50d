package dev.rugwatch.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.testing.Contract;
import dev.rugwatch.testing.FaultyRegistry;
import dev.rugwatch.testing.Lab;
import dev.rugwatch.testing.Launcher;
import dev.rugwatch.testing.RunningService;
import dev.rugwatch.testing.TestPackage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A service with a 512 MB heap scans each hostile package, while lookups and other scans go on. */
@Tag("machine")
class HostilePackagesTest {
    private static final Set<String> QUICK = Set.of("broken-text", "escaping-archive");

    @TempDir
    static Path folder;

    private static FaultyRegistry registry;
    private static RunningService service;
    private static String neighboursDigest;

    @BeforeAll
    static void start() throws IOException {
        Lab.scanner();
        registry = new FaultyRegistry();
        service = new RunningService(
                new Launcher(Map.of(
                        "RUGWATCH_NPM_REGISTRY",
                        registry.url,
                        "JAVA_TOOL_OPTIONS",
                        "-Xmx512m -XX:+ExitOnOutOfMemoryError")),
                folder.resolve("data"));
        neighboursDigest = neighbour();
    }

    @AfterAll
    static void stop() {
        Stream.ofNullable(service).forEach(RunningService::close);
        Stream.ofNullable(registry).forEach(FaultyRegistry::close);
    }

    private static String neighbour() {
        Manifest manifest = Lab.scan(new TestPackage("1.0.0", ""));
        return manifest.behaviorDigest() + manifest.coverage().doubts();
    }

    private static Stream<Hostiles.Case> cases(boolean quick) throws IOException {
        return Hostiles.all(Files.createDirectories(folder.resolve("outside"))).stream()
                .filter(hostile -> QUICK.contains(hostile.name()) == quick);
    }

    static Stream<Hostiles.Case> quick() throws IOException {
        return cases(true);
    }

    static Stream<Hostiles.Case> slow() throws IOException {
        return cases(false);
    }

    @ParameterizedTest
    @MethodSource("slow")
    @Tag("long")
    void soDoesOneThatTakesItsTime(Hostiles.Case hostile) {
        endsInAClearResultAndHarmsNothingElse(hostile);
    }

    @ParameterizedTest
    @MethodSource("quick")
    void endsInAClearResultAndHarmsNothingElse(Hostiles.Case hostile) {
        registry.publish(
                hostile.release(), hostile.archive().get(), hostile.archive().get());
        assertThat(service.asAdmin("POST", "/v1/scans", "{'package': '" + hostile.name() + "'}")
                        .statusCode())
                .isEqualTo(202);
        CompletableFuture<String> beside = CompletableFuture.supplyAsync(HostilePackagesTest::neighbour);

        // Every one of these lookups has to be answered.
        JsonNode lookup = RunningService.soon()
                .atMost(Duration.ofMinutes(10))
                .failFast(
                        () -> assertThat(service.asAdmin("GET", "/v1/scans", "").body())
                                .doesNotContain("\"error\":\""))
                .until(
                        () -> service.get("/v1/lookup?package=" + hostile.name() + "@1.0.0"),
                        found -> found.get("status").asText().equals("done"));

        String said = lookup.at("/coverage/doubts") + " " + lookup.findValuesAsText("rule");
        assertThat(lookup.get("verdict").asText()).as(said).matches(hostile.verdict());
        assertThat(said).contains(hostile.expected());
        Contract.assertValid("lookup", lookup);
        assertThat(service.get("/v1/manifests/" + lookup.get("manifest").asText())
                        .get("package")
                        .asText())
                .contains(hostile.name());
        assertThat(service.story(hostile.name())).hasSize(1);
        assertThat(beside.join()).isEqualTo(neighboursDigest).endsWith("[]");
        assertThat(folder.resolve("outside")).isEmptyDirectory();
    }
}
