package dev.rugwatch.ecosystem.npm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.diff.Differ;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.model.Json;
import dev.rugwatch.testing.Contract;
import dev.rugwatch.testing.Lab;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The publisher rule on indexes shaped like the public registry's. A publisher is `name`, or `name!` if it is trusted. */
class PublisherTest {
    private static String version(String publisher, String maintainers) {
        boolean trusted = publisher.endsWith("!");
        return publisher.equals("mirror")
                ? "{'dist': {'tarball': ''}}"
                : """
                {'_npmUser': {'name': '%s', 'email': 'a@b.example' %s}, 'maintainers': [%s],
                 'dist': {'tarball': '', 'signatures': [{'keyid': 'k', 'sig': 's'}] %s}}
                """.formatted(
                                publisher.replace("!", ""),
                                trusted ? ", 'trustedPublisher': {'id': 'github', 'oidcConfigId': 'oidc:1'}" : "",
                                maintainers.replaceAll("\\w+", "{'name': '$0', 'email': 'a@b.example'}"),
                                trusted ? ", 'attestations': {'provenance': {'predicateType': 'slsa'}}" : "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ann             | ann             | ''
            ann             | bob             | ''
            ann             | GitHub Actions! | ''
            GitHub Actions! | GitHub Actions! | ''
            GitHub Actions! | mirror          | ''
            mirror          | eve             | ''
            ann             | eve             | Published by eve
            GitHub Actions! | ann             | Published by ann; Published without provenance
            """)
    void onlyAStrangerOrAStepBackIsFlagged(String first, String second, String expected) throws IOException {
        // By the second release, eve has been made a maintainer.
        String json = "{'versions': {'1.0.0': %s, '1.0.1': %s}}"
                .formatted(version(first, "ann, bob"), version(second, "ann, bob, eve"));
        Packument index = Packument.read(
                Npm.name("name"),
                new ByteArrayInputStream(json.replace('\'', '"').getBytes(UTF_8)));
        List<Manifest> stored = index.orderedVersions().stream()
                .map(version -> {
                    ObjectNode manifest = Json.read(Lab.read(Path.of("feed/examples/manifest.json")), ObjectNode.class);
                    manifest.set("origin", Json.MAPPER.valueToTree(NpmRegistry.originOf(index, version)));
                    Contract.assertValid("manifest", manifest);
                    return Json.read(manifest, Manifest.class);
                })
                .toList();

        assertThat(Differ.compare(stored.getFirst(), stored.getLast()).findings().stream()
                        .filter(finding -> finding.rule().equals("publisher"))
                        .map(Finding::summary)
                        .collect(joining("; ")))
                .isEqualTo(expected);
    }
}
