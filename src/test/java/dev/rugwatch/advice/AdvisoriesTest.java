package dev.rugwatch.advice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.diff.Differ;
import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.feed.Lookup;
import dev.rugwatch.finding.Verdict;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.testing.Contract;
import dev.rugwatch.testing.Lab;
import dev.rugwatch.testing.Recordings;
import dev.rugwatch.testing.StandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdvisoriesTest {
    private static JsonNode record(String id, String name, String affected, String more) {
        return Json.read(
                "{'id': '%s', 'affected': [{'package': {'ecosystem': 'npm', 'name': '%s'}, %s}]%s}"
                        .formatted(id, name, affected, more)
                        .replace('\'', '"'),
                JsonNode.class);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            {'introduced': '0'}                                                                     => 0.9.0 1.0.0 1.5.0 2.0.0 3.0.0
            {'introduced': '0'}, {'fixed': '1.5.0'}                                                 => 0.9.0 1.0.0
            {'introduced': '1.0.0'}, {'last_affected': '2.0.0'}                                     => 1.0.0 1.5.0 2.0.0
            {'introduced': '2.0.0'}, {'fixed': '3.0.0'}, {'introduced': '0'}, {'fixed': '1.0.0'}    => 0.9.0 2.0.0
            {'introduced': '1.0.0'}, {'fixed': '1.5.0'}, {'introduced': '1.5.0'}                    => 1.0.0 1.5.0 2.0.0 3.0.0
            """)
    void rangesAreReadAsTheSchemaSays(String events, String affected) {
        JsonNode record = record("X", "p", "'ranges': [{'type': 'SEMVER', 'events': [" + events + "]}]", "");

        assertThat(Stream.of("0.9.0", "1.0.0", "1.5.0", "2.0.0", "3.0.0")
                        .filter(version ->
                                AffectedVersions.include(record, Npm.name("p").at(version)))
                        .collect(joining(" ")))
                .isEqualTo(affected);
    }

    @Test
    void aQuietReleaseIsFlaggedForWhatIsKnownOfItsTree(@TempDir Path folder) throws IOException {
        PackageRef release = Npm.name("server").at("1.0.0");
        Manifest manifest = Recordings.depending(Recordings.manifest(release, Recordings.NO_ORIGIN), "helper");
        Advice quiet = new Advice(
                Lookup.done(Differ.compare(null, manifest), manifest.id(), Instant.EPOCH, false, null, null),
                manifest,
                "",
                Instant.EPOCH);
        Path archive = folder.resolve("all.zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
            for (JsonNode record : List.of(
                    record("MAL-1", "helper", "'versions': ['1.0.0']", ""),
                    record("MAL-2", "helper", "'versions': ['1.0.0']", ", 'withdrawn': '2026-01-01T00:00:00Z'"),
                    record("MAL-3", "helper", "'versions': ['1.0.1']", ""),
                    record(
                            "GHSA-1",
                            "server",
                            "'ranges': [{'type': 'SEMVER', 'events': [{'introduced': '0'}, {'fixed': '1.2.0'}]}]",
                            ", 'database_specific': {'severity': 'LOW'}"))) {
                zip.putNextEntry(new ZipEntry(record.get("id").asText() + ".json"));
                zip.write(record.toString().getBytes(UTF_8));
            }
        }

        Lookup lookup = WithAdvisories.added(quiet, Advisories.at(folder.toString(), Lab.WEB))
                .lookup();

        assertThat(quiet.quiet()).isTrue();
        Contract.assertValid("lookup", lookup);
        assertThat(lookup.verdict()).isEqualTo(Verdict.ALERT);
        assertThat(lookup.findings())
                .extracting(finding -> finding.level().label() + " " + finding.summary())
                .containsExactly(
                        "alert Leave this version: Its dependency helper@1.0.0 has the advisory MAL-1",
                        "changed It has the advisory GHSA-1, fixed in 1.2.0");
        assertThatThrownBy(() -> WithAdvisories.added(
                        quiet,
                        Advisories.at(Files.writeString(archive, "no zip").toString(), Lab.WEB)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("is no archive of OSV records");
    }

    @Test
    void everyPageOfAServicesAnswerIsReadAndABrokenAnswerIsAFailure() throws IOException {
        PackageRef release = Npm.name("p").at("1.0.0");
        try (StandIn service = new StandIn()) {
            service.on(
                    "/v1/querybatch",
                    request -> StandIn.Response.of(
                            200,
                            request.body().contains("more")
                                    ? "{\"results\": [{\"vulns\": [{\"id\": \"B\"}]}]}"
                                    : "{\"results\": [{\"vulns\": [{\"id\": \"A\"}], \"next_page_token\": \"more\"}]}"));
            Stream.of("A", "B").forEach(id -> service.serve("/v1/vulns/" + id, "{\"id\": \"" + id + "\"}"));
            assertThat(Advisories.at(service.url, Lab.WEB)
                            .about(List.of(release))
                            .get(release))
                    .extracting(record -> record.get("id").asText())
                    .containsExactly("A", "B");

            service.serve("/v1/querybatch", "{}");
            assertThatThrownBy(() -> Advisories.at(service.url, Lab.WEB).about(List.of(release)))
                    .isInstanceOf(RugwatchException.class);
        }
    }
}
