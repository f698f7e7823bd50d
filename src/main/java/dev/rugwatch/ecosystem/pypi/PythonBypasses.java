package dev.rugwatch.ecosystem.pypi;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import dev.rugwatch.ecosystem.gate.Laptop;
import dev.rugwatch.model.SavedText;
import dev.rugwatch.model.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What would make uvx or pipx take a package from elsewhere than the gate. */
final class PythonBypasses {
    private static final Pattern IN_PIP_FILE =
            Pattern.compile("(?im)^[ \\t]*(extra[-_]index[-_]url|find[-_]links)[ \\t]*[=:]");

    private PythonBypasses() {}

    static List<String> on(Laptop laptop) {
        Settings settings = laptop.settings();
        // pipx installs with pip or with uv.
        boolean pipx = laptop.program().equals("pipx");
        Stream<String> variables = settings.environment().keySet().stream()
                .filter(name -> name.matches("UV_INDEX|(UV" + (pipx ? "|PIP" : "") + ")_(EXTRA_INDEX_URL|FIND_LINKS)")
                        && settings.variable(name).isPresent())
                .sorted()
                .map(name -> name + " adds another index; unset it for this server");
        List<Path> folders = Stream.concat(
                        Stream.of(".config", "AppData/Roaming", "Library/Application Support")
                                .map(laptop.home()::resolve),
                        Stream.of("XDG_CONFIG_HOME", "APPDATA")
                                .flatMap(name -> settings.variable(name).stream())
                                .map(Path::of))
                .toList();
        Stream<Path> uv = Stream.concat(folders.stream(), Stream.of(Path.of("/etc")))
                .map(folder -> folder.resolve("uv/uv.toml"))
                .filter(file -> !laptop.options().contains("--no-config") && addsIndexToUv(text(file)));
        Stream<Path> pip = Stream.concat(
                        PipSettings.files(settings),
                        folders.stream()
                                .flatMap(folder ->
                                        Stream.of("pip/pip.conf", "pip/pip.ini").map(folder::resolve)))
                .filter(file -> pipx && IN_PIP_FILE.matcher(text(file)).find());
        Stream<String> installed = Stream.concat(
                        settings.variable("UV_TOOL_DIR").map(Path::of).stream(),
                        Stream.of(".local/share/uv/tools", "AppData/Roaming/uv/tools")
                                .map(laptop.home()::resolve))
                .map(tools -> tools.resolve(laptop.server().name()))
                .filter(folder -> !pipx && !laptop.options().contains("--isolated") && Files.isDirectory(folder))
                .map(folder -> "the copy in " + folder + " runs first; use `uv tool uninstall`");
        Stream<String> cache = Stream.concat(
                laptop.options().stream()
                        .filter("--offline"::equals)
                        .map(option -> option + " runs what is cached without asking; remove it"),
                Stream.of("pipx runs what it has cached for two weeks; add --no-cache")
                        .filter(_ -> pipx && !laptop.options().contains("--no-cache")));
        return Streams.concat(
                        variables,
                        Stream.concat(uv, pip).distinct().map(file -> file + " adds another index; remove it there"),
                        installed,
                        cache)
                .toList();
    }

    /** uv asks every other index before the default one. */
    private static boolean addsIndexToUv(String text) {
        try {
            JsonNode file = new com.fasterxml.jackson.dataformat.toml.TomlMapper().readTree(text);
            return file.has("extra-index-url")
                    || file.has("find-links")
                    || file.path("index")
                            .valueStream()
                            .anyMatch(index -> !index.path("default").asBoolean()
                                    && !index.path("explicit").asBoolean());
        } catch (JsonProcessingException e) {
            // uv will not start either.
            return false;
        }
    }

    private static String text(Path file) {
        try {
            return SavedText.decode(Files.readAllBytes(file)).text();
        } catch (IOException e) {
            return "";
        }
    }
}
