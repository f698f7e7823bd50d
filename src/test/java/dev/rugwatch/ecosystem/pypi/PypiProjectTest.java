package dev.rugwatch.ecosystem.pypi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.Settings;
import dev.rugwatch.registry.Integrity;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PypiProjectTest {
    private static final PackageName NAME = PackageName.parse("pypi:My.Server");

    private static PypiProject read(String page) throws IOException {
        return PypiProject.read(
                NAME,
                URI.create("http://index.test/simple/my-server/"),
                new ByteArrayInputStream(page.replace('\'', '"').getBytes(UTF_8)));
    }

    private static PypiProject withFiles(String... names) throws IOException {
        return read(
                Stream.of(names).map(name -> "{'filename':'" + name + "'}").collect(joining(",", "{'files':[", "]}")));
    }

    @Test
    void latestSkipsPrereleasesAndYankedFilesWhichAnExactPinStillFinds() throws IOException {
        PypiProject project = read("""
                {'files': [{'filename':'my_server-1.0.tar.gz','yanked':false}, {'filename':'My.Server-1.1.zip','yanked':'broken'},
                  {'filename':'my_server-1.2-py3-none-any.whl','yanked':true}, {'filename':'my_server-2.0rc1-py3-none-any.whl'},
                  {'filename':'my_server_extra-9.0.tar.gz'}, {'filename':'../my_server-9.0.tar.gz'}, {'filename':'my_server-9.0.exe'}, 7]}
                """);

        assertThat(project.orderedVersions()).containsExactly("1.0", "1.1", "1.2", "2.0rc1");
        assertThat(project.resolve("latest")).contains("1.0");
        assertThat(project.resolve("1.1.0")).contains("1.1");
    }

    @Test
    void theHtmlFormGivesTheSameFacts() throws IOException {
        String digest = "ab".repeat(32);

        assertThat(read("<a href='../../f/x.whl#sha256=" + digest
                                + "' data-yanked='' data-requires-python='&gt;=3.9'>my_server-1.0-py3-none-any.whl</a>")
                        .files())
                .containsExactly(new PypiFile(
                        "my_server-1.0-py3-none-any.whl",
                        "1.0",
                        "http://index.test/f/x.whl",
                        Integrity.ofDigest("sha256:" + digest).orElseThrow(),
                        null,
                        ">=3.9",
                        true,
                        null));
    }

    @ParameterizedTest
    @CsvSource({
        "-py3-none-any.whl, .tar.gz",
        ".tar.gz, -py3-none-win_amd64.whl",
        ".tar.gz, -cp312-cp312-manylinux_2_17_x86_64.whl",
        ".tar.gz, -cp313-cp313-musllinux_1_2_x86_64.whl",
        ".tar.gz, -cp313-cp313t-manylinux_2_17_x86_64.whl",
        "-py3-none-manylinux2014_x86_64.whl, -py3-none-any.whl",
        "-cp313-cp313-manylinux_2_17_x86_64.manylinux2014_x86_64.whl, -cp39-abi3-manylinux_2_28_x86_64.whl",
        "-10-py3-none-any.whl, -9-py3-none-any.whl"
    })
    void theFileIsTheOneThatAnInstallerTakes(String better, String worse) throws IOException {
        assertThat(withFiles("my_server-1.0" + better, "my_server-1.0" + worse)
                        .fileOf("1.0")
                        .name())
                .isEqualTo("my_server-1.0" + better);
    }

    @Test
    void theIndexComesFromPipsFileAndItsLoginGoesNowhereElse(@TempDir Path home) throws IOException {
        Files.writeString(
                Files.createDirectories(home.resolve(".pip")).resolve("pip.conf"),
                "\uFEFF[global]\r\nextra-index-url = http://other.test\r\nindex-url = https://me:p%40ss@index.test/simple\r\n");

        PypiConfig config = PypiConfig.load(new Settings(Map.of("HOME", home.toString())), () -> null);

        assertThat(config).hasToString("[https://index.test/simple/]");
        assertThat(config.authorization(URI.create("https://index.test/f/x.whl")))
                .contains("Basic " + Base64.getEncoder().encodeToString("me:p@ss".getBytes(UTF_8)));
        assertThat(config.authorization(URI.create("https://files.test/x.whl"))).isEmpty();
    }
}
