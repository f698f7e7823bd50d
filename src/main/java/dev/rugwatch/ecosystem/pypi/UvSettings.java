package dev.rugwatch.ecosystem.pypi;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.SavedText;
import dev.rugwatch.model.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The indexes that `uvx` would ask. uv has no command that tells them, and `uvx` reads no project's settings. */
final class UvSettings {
    /** @param last whether it is the default one, which is asked after all others */
    record Named(PypiConfig.Index index, boolean last) {}

    private UvSettings() {}

    static List<Named> inVariables(Settings settings) {
        return Stream.of("UV_INDEX", "UV_EXTRA_INDEX_URL", "UV_DEFAULT_INDEX", "UV_INDEX_URL")
                .flatMap(variable -> Splitter.on(CharMatcher.whitespace())
                        .omitEmptyStrings()
                        .splitToStream(settings.variable(variable).orElse(""))
                        .map(text -> {
                            String address = text.replaceFirst("^[\\w.-]+=", "");
                            return new Named(
                                    index(
                                            text.substring(0, Math.max(0, text.length() - address.length() - 1)),
                                            address,
                                            variable,
                                            settings),
                                    variable.matches("UV_DEFAULT_INDEX|UV_INDEX_URL"));
                        }))
                .toList();
    }

    static List<Named> inFiles(Settings settings) {
        return files(settings)
                .filter(Files::isRegularFile)
                .flatMap(file -> {
                    JsonNode toml = read(file);
                    String source = "an index in " + file;
                    return Stream.of(
                                    toml.path("index")
                                            .valueStream()
                                            .filter(entry ->
                                                    !entry.path("explicit").asBoolean())
                                            .map(entry -> new Named(
                                                    index(
                                                            entry.path("name").asText(),
                                                            entry.path("url").asText(),
                                                            source,
                                                            settings),
                                                    entry.path("default").asBoolean())),
                                    toml.path("extra-index-url")
                                            .valueStream()
                                            .map(address ->
                                                    new Named(index("", address.asText(), source, settings), false)),
                                    Stream.ofNullable(toml.get("index-url"))
                                            .map(address ->
                                                    new Named(index("", address.asText(), source, settings), true)))
                            .flatMap(indexes -> indexes);
                })
                .toList();
    }

    private static Stream<Path> files(Settings settings) {
        if (settings.variable("UV_CONFIG_FILE").isPresent()
                || settings.variable("UV_NO_CONFIG")
                        .filter(value -> value.matches("(?i)1|true|yes|on"))
                        .isPresent()) {
            return settings.variable("UV_CONFIG_FILE").map(Path::of).stream();
        }
        String user = settings.variable("APPDATA")
                .or(() -> settings.variable("XDG_CONFIG_HOME"))
                .orElse(settings.homeText() + "/.config");
        Optional<Path> system = Splitter.on(':')
                .omitEmptyStrings()
                .splitToStream(settings.variable("XDG_CONFIG_DIRS").orElse("/etc/xdg") + ":/etc")
                .map(folder -> Path.of(folder, "uv/uv.toml"))
                .filter(Files::isRegularFile)
                .findFirst();
        return Stream.concat(Stream.of(Path.of(user, "uv/uv.toml")), system.stream());
    }

    private static JsonNode read(Path file) {
        try {
            return new com.fasterxml.jackson.dataformat.toml.TomlMapper()
                    .readTree(SavedText.decode(Files.readAllBytes(file)).text());
        } catch (IOException e) {
            // Without the cause, which may quote a password.
            throw new BadInputException(file + " cannot be read as TOML; `uv cache dir` shows where");
        }
    }

    /** One that has a name may have its login in two variables. */
    private static PypiConfig.Index index(String name, String address, String source, Settings settings) {
        PypiConfig.Index index = PypiConfig.Index.parse(address, source);
        String prefix = "UV_INDEX_" + name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_");
        String login = settings.variable(prefix + "_USERNAME").orElse("") + ":"
                + settings.variable(prefix + "_PASSWORD").orElse("");
        return login.equals(":") ? index : new PypiConfig.Index(index.address(), login);
    }
}
