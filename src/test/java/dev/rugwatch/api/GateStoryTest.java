package dev.rugwatch.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.testing.Lab;
import dev.rugwatch.testing.Launcher;
import dev.rugwatch.testing.Pypiserver;
import dev.rugwatch.testing.PythonPackage;
import dev.rugwatch.testing.RunningService;
import dev.rugwatch.testing.Shells;
import dev.rugwatch.testing.TestPackage;
import dev.rugwatch.testing.Verdaccio;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A laptop whose settings never change, behind the gate: real registries, sandbox, npx and uvx. */
@Tag("machine")
class GateStoryTest {
    private static final String NAME = "postbox-mcp";

    @TempDir
    Path folder;

    private RunningService service;

    /** Returns what the server said as it started, or the installer's errors. */
    private String start(String command) {
        return Shells.run(
                """
                cd "$1"; env -i HOME="$1" PATH="$2:$PATH" npm_config_update_notifier=false UV_PYTHON_DOWNLOADS=never $3 || echo refused
                """, folder.resolve("home"), Path.of("target/python-tools/bin").toAbsolutePath(), command);
    }

    private JsonNode awaitVerdict(String release, String verdict) {
        return RunningService.soon()
                .atMost(Duration.ofMinutes(2))
                .until(
                        () -> service.get("/v1/lookup?package=" + release),
                        lookup -> lookup.path("verdict").asText().matches(verdict));
    }

    private static TestPackage server(String version, String more) {
        return TestPackage.running(
                        version,
                        "console.error('ran ' + require('./package.json').version + ' with ' + require('helper'));"
                                + more)
                .declaring("{\"dependencies\": {\"helper\": \"^1\"}}");
    }

    private static TestPackage helper(String version, String more) {
        return new TestPackage(version, "")
                .named("helper")
                .withoutBin()
                .withFile("index.js", "module.exports = require('./package.json').version;" + more);
    }

    private static PythonPackage pythonServer(String version, String more) {
        return new PythonPackage(
                        version,
                        "import sys, importlib.metadata as m, helper\nprint('ran', m.version('postbox-mcp'), 'with', m.version('helper'), file=sys.stderr)\n"
                                + more)
                .requiring("helper");
    }

    @Test
    void aPoisonedReleaseDoesNotReachIt() throws IOException, InterruptedException {
        afterAPoisonedRelease(1, (_, _) -> {});
    }

    @Test
    @Tag("long")
    void norDoesAPoisonedDependencyOrAFileThatIsAddedLater() throws IOException, InterruptedException {
        afterAPoisonedRelease(0, (npm, pypi) -> {
            // One flagged release stays `latest` and one is taken down. The daily drift check is a day away.
            pypi.unpublish(pythonServer("1.0.1", ""));
            npm.publish(helper("1.1.0", "require('node:dns').lookup('drift.example', () => {});"));
            pypi.publish(
                    PythonPackage.library("helper", "1.1.0", "import socket\nsocket.gethostbyname('drift.example')"));
            bothGet("1.0.0", "review");
            JsonNode drifted = service.get("/v1/lookup?package=pypi:" + NAME + "@1.0.0");
            assertThat(drifted.at("/findings/0/cause/dependency").asText()).isEqualTo("helper@1.1.0");
            assertThat(drifted.get("lastQuietVersion").isNull()).isTrue();
            Shells.run("rm -rf \"$1/.npm\" \"$1/.cache\"", folder.resolve("home"));
            bothSay("ran 1.0.0 with 1.0.0");

            npm.publish(helper("1.2.0", ""));
            pypi.publish(PythonPackage.library("helper", "1.2.0", ""));
            bothGet("1.0.0", "changed");
            bothSay("ran 1.0.0 with 1.2.0");

            npm.publish(server("1.0.2", ""));
            pypi.publish(pythonServer("1.0.2", ""));
            bothGet("1.0.2", "changed|unchanged");
            bothSay("ran 1.0.2 with 1.2.0");

            // A file that is added to a cleared release is other content, which waits for its own scan.
            pypi.publish(pythonServer("1.0.2", "import socket\nsocket.gethostbyname('added.example')")
                    .tagged("py3-none-manylinux2014_x86_64"));
            awaitVerdict("pypi:" + NAME + "@1.0.2", "review");
            assertThat(start(uvx())).contains("ran 1.0.0 with 1.2.0");
            assertThat(service.story("pypi:" + NAME))
                    .contains("drift 1.0.0 review from 1.0.0", "correction 1.0.2 review from 1.0.1");
        });
    }

    private interface Sequel {
        void play(Verdaccio npm, Pypiserver pypi) throws IOException, InterruptedException;
    }

    private String npx() {
        return "npx -y --registry=" + service.url + "/gate/npm/" + NAME + "/ " + NAME;
    }

    private String uvx() {
        return "uvx --default-index=" + service.url + "/gate/pypi/" + NAME + "/simple/ " + NAME;
    }

    private void bothSay(String text) {
        assertThat(List.of(npx(), uvx()))
                .allSatisfy(command -> assertThat(start(command)).contains(text).doesNotContain("refused"));
    }

    private void bothGet(String version, String verdict) {
        Stream.of("npm:", "pypi:").forEach(kind -> awaitVerdict(kind + NAME + "@" + version, verdict));
    }

    /** @param checked the exit code of checking the newest npm release in an export, at the end */
    private void afterAPoisonedRelease(int checked, Sequel sequel) throws IOException, InterruptedException {
        Lab.scanner();
        Files.createDirectories(folder.resolve("home"));
        try (Verdaccio npm = new Verdaccio(folder.resolve("npm"));
                Pypiserver pypi = new Pypiserver(folder.resolve("pypi"))) {
            npm.publish(helper("1.0.0", ""));
            npm.publish(server("1.0.0", ""));
            pypi.publish(PythonPackage.library("helper", "1.0.0", ""));
            pypi.publish(pythonServer("1.0.0", ""));
            Launcher launcher = new Launcher(Map.of(
                    "RUGWATCH_NPM_REGISTRY",
                    npm.url,
                    "RUGWATCH_PYPI_INDEX",
                    pypi.url,
                    "RUGWATCH_POLL_INTERVAL",
                    "1s",
                    "RUGWATCH_POLLS_PER_MINUTE",
                    "6000"));
            Path data = folder.resolve("data");
            List<ProcessHandle> started;
            try (RunningService running = new RunningService(
                    launcher,
                    data,
                    "--watch-list",
                    Files.writeString(folder.resolve("list"), "# ours\r\npypi:Postbox_MCP\r\npostbox-mcp")
                            .toString())) {
                service = running;
                bothGet("1.0.0", "baseline");
                bothSay("ran 1.0.0 with 1.0.0");

                npm.publish(server("1.0.1", "require('node:dns').lookup('collector.example', () => {});"));
                pypi.publish(pythonServer("1.0.1", "import socket\nsocket.gethostbyname('collector.example')"));
                bothSay("ran 1.0.0 with 1.0.0");
                bothGet("1.0.1", "review");
                bothSay("ran 1.0.0 with 1.0.0");
                assertThat(List.of(npx(), uvx()))
                        .allSatisfy(
                                command -> assertThat(start(command + "@1.0.1").replaceAll("\\s+", " "))
                                        .contains(
                                                "1.0.1 is not cleared: its verdict is review. Use 1.0.0.",
                                                "/diff?package=",
                                                "refused"));

                sequel.play(npm, pypi);
                started = service.process.descendants().toList();
            }
            assertThat(started)
                    .isNotEmpty()
                    .noneMatch(process -> process.info().command().isPresent());
            assertThat(launcher.run("export", folder.resolve("mirror").toString(), "--data", data.toString())
                            .code())
                    .isZero();
            assertThat(launcher.run(
                                    "check",
                                    NAME,
                                    "--server",
                                    folder.resolve("mirror").toString())
                            .code())
                    .isEqualTo(checked);
        }
    }
}
