package dev.rugwatch.registry;

import static dev.rugwatch.testing.FuzzInput.unlessRefused;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.ecosystem.PackageIndex;
import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.ecosystem.npm.NpmConfig;
import dev.rugwatch.ecosystem.npm.Packument;
import dev.rugwatch.ecosystem.pypi.Pypi;
import dev.rugwatch.ecosystem.pypi.PypiConfig;
import dev.rugwatch.ecosystem.pypi.PypiProject;
import dev.rugwatch.model.Ecosystem;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import dev.rugwatch.testing.FuzzInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Sections: which parser, and what a registry or a settings file gives it. */
public final class RegistryFuzzer {
    private static final URI ADDRESS = URI.create("https://registry.test/simple/name/");

    private RegistryFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        FuzzInput input = new FuzzInput(data);
        switch (input.text()) {
            case "npm" -> index(Npm.ECOSYSTEM, input.bytes());
            case "pypi" -> index(Pypi.ECOSYSTEM, input.bytes());
            case "mcp" ->
                Json.tryParse(input.text())
                        .map(McpRegistry::entry)
                        .ifPresent(entry -> assertThat(entry.server()).hasSizeLessThanOrEqualTo(301));
            case "npmrc" -> npmSettings(input.file());
            case "pip" -> pipSettings(input.file());
            default -> value(input.text());
        }
    }

    private static void index(Ecosystem ecosystem, byte[] bytes) {
        PackageName name = new PackageName(ecosystem, "name");
        PackageIndex index;
        try {
            index = ecosystem.equals(Npm.ECOSYSTEM)
                    ? Packument.read(name, new ByteArrayInputStream(bytes))
                    : PypiProject.read(name, ADDRESS, new ByteArrayInputStream(bytes));
        } catch (IOException refused) {
            return;
        }
        List<String> versions = index.orderedVersions();
        index.resolve(PackageRef.LATEST)
                .ifPresent(latest -> assertThat(versions).contains(latest));
        for (String version : versions) {
            assertThat(index.resolve(name.at(version).version())).contains(version);
            index.predecessorOf(version)
                    .ifPresent(earlier -> assertThat(versions).containsSubsequence(earlier, version));
            String integrity = index.integrityOf(version);
            assertThat(Integrity.parse(integrity).map(Integrity::toString).orElse(""))
                    .isEqualTo(integrity);
        }
    }

    private static void npmSettings(Path file) {
        // With a registry set, npm itself is never asked.
        Settings settings = new Settings(Map.of(
                "NPM_CONFIG_USERCONFIG", file.toString(), "npm_config_registry", ADDRESS.toString(), "TOKEN", "$1\\"));
        NpmConfig config = NpmConfig.load(settings, () -> ADDRESS);
        unlessRefused(() -> config.registryOf(Npm.name("@scope/name"))).ifPresent(registry -> {
            assertThat(registry.getUserInfo()).isNull();
            config.authorization(registry)
                    .ifPresent(header -> assertThat(header).containsPattern("^(Bearer|Basic) "));
        });
    }

    private static void pipSettings(Path file) throws IOException {
        // With an index in the file, pip itself is never asked.
        String text = "index-url = " + ADDRESS + "\n" + Files.readString(file, ISO_8859_1);
        Settings settings = new Settings(Map.of(
                "PIP_CONFIG_FILE", Files.writeString(file, text, ISO_8859_1).toString()));
        unlessRefused(() -> PypiConfig.load(settings, () -> ADDRESS)).ifPresent(config -> {
            PypiConfig.Index index = config.indexes().getLast();
            assertThat(index.address().getUserInfo()).isNull();
            assertThat(config.authorization(index.address()).isPresent()).isEqualTo(index.login() != null);
        });
    }

    private static void value(String text) {
        RetryAfter.parse(text, Instant.EPOCH)
                .ifPresent(pause -> assertThat(pause).isBetween(Duration.ZERO, Duration.ofDays(1)));
        Integrity.parse(text)
                .ifPresent(integrity -> assertThat(integrity.digest()).matches("sha\\d+:\\p{XDigit}+"));
        Integrity.ofDigest(text)
                .ifPresent(integrity -> assertThat(integrity.digest()).isEqualToIgnoringCase(text));
        Settings settings = new Settings(Map.of(Setting.HOLD.name(), text, Setting.POLLS_PER_MINUTE.name(), text));
        unlessRefused(() -> settings.get(Setting.HOLD))
                .ifPresent(time -> assertThat(time).isPositive());
        unlessRefused(() -> settings.get(Setting.POLLS_PER_MINUTE))
                .ifPresent(number -> assertThat(number).isPositive());
    }
}
