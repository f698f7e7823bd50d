package dev.rugwatch.ecosystem.pypi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.rugwatch.ecosystem.gate.GateProtocol;
import dev.rugwatch.ecosystem.gate.Offer;
import dev.rugwatch.ecosystem.gate.Tree;
import dev.rugwatch.model.Digests;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.registry.Integrity;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PypiGateTest {
    private static final PackageName SERVER = Pypi.name("server");

    private static Tree tree(String version, String helper) {
        return new Tree(
                SERVER.at(version),
                version,
                Stream.of(SERVER.at(version), Pypi.name("helper").at(helper))
                        .map(release -> new Tree.File(
                                release,
                                release.name().name() + "-" + release.version() + "-py3-none-any.whl",
                                Integrity.ofDigest("sha256:" + Digests.sha256(release.toString()))
                                        .orElseThrow(),
                                1,
                                Instant.EPOCH,
                                Json.object().put(PythonTree.REQUIRES_PYTHON, ">=3\"<b>"),
                                false))
                        .toList());
    }

    private static GateProtocol.Answer ask(String path, String installer) {
        Offer offer = new Offer(
                SERVER,
                List.of(tree("3.0", "1.1"), tree("2.0", "1.2"), tree("1.0", "1.0")),
                Map.of("latest", "3.0"),
                new LinkedHashMap<>(Map.of("4.0", "its verdict is alert")),
                Set.of(),
                "4.0");
        return new PypiGate()
                .answer(
                        offer,
                        new GateProtocol.Question(
                                "https://r.example",
                                "https://r.example/gate/pypi/server/",
                                path,
                                installer,
                                "text/html"));
    }

    private static PypiProject page(String name, String installer) throws IOException {
        return PypiProject.read(
                Pypi.name(name),
                URI.create("https://r.example/"),
                new ByteArrayInputStream(((GateProtocol.Document) ask("simple/" + name + "/", installer))
                        .text()
                        .getBytes(UTF_8)));
    }

    @Test
    void noDependencyIsListedAboveThatOfTheNewestTree() throws IOException {
        PypiProject helper = page("helper", "uv");

        assertThat(helper.orderedVersions()).containsExactly("1.0", "1.1");
        assertThat(helper.files())
                .allMatch(file -> file.integrity() != null
                        && Instant.EPOCH.equals(file.uploadedAt())
                        && file.requiresPython().equals(">=3\"<b>"));
        assertThat(ask("simple/helper/helper-1.2-py3-none-any.whl", "uv")).isEqualTo(new GateProtocol.Outside());
    }

    @Test
    void aRefusedVersionIsNeverOfferedAndItsFilesAreRefusedUnderAnyName() throws IOException {
        assertThat(page("server", "curl").orderedVersions()).containsExactly("1.0", "2.0", "3.0");
        assertThat(page("server", "pip").offered()).containsExactlyInAnyOrder("1.0", "2.0", "3.0");
        assertThat(Stream.of(page("server", "pip").fileOf("4.0").name() + ".metadata", "server-4.0.0.tar.gz")
                        .map(file -> ask("simple/server/" + file, "pip")))
                .containsOnly(new GateProtocol.Refused("4.0"));
    }

    @Test
    void eachOtherSystemGetsOneWheelThatWasThereOnTheDayOfTheScan() {
        PypiProject project = PypiProject.of(
                SERVER,
                Stream.of(
                                "cp313-cp313-macosx_11_0_arm64",
                                "cp313-cp313-macosx_15_0_arm64",
                                "cp313-cp313-macosx_10_13_x86_64",
                                "cp312-cp312-win_amd64",
                                "cp39-abi3-win_amd64",
                                "cp313-cp313-win32")
                        .map(tags -> new PypiFile(
                                "server-1.0-" + tags + ".whl",
                                "1.0",
                                "",
                                null,
                                tags.contains("15_0") ? Instant.MAX : null,
                                "",
                                false,
                                null))
                        .toList());

        assertThat(Maps.transformValues(
                        project.asOf(Instant.EPOCH).forOtherSystems("1.0"),
                        file -> file.name().replaceAll("server-1.0-|.whl", "")))
                .isEqualTo(Map.of(
                        "macOS",
                        "cp313-cp313-macosx_11_0_arm64",
                        "Intel macOS",
                        "cp313-cp313-macosx_10_13_x86_64",
                        "Windows",
                        "cp39-abi3-win_amd64"));
    }
}
