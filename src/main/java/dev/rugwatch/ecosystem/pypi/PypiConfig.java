package dev.rugwatch.ecosystem.pypi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import dev.rugwatch.registry.Programs;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where Python packages come from.
 *
 * @param login what stood before the `@` in the address
 */
public record PypiConfig(URI index, @Nullable String login) {
    static final Setting<Optional<PypiConfig>> SETTING = setting("RUGWATCH_PYPI_INDEX");
    private static final Pattern INDEX_LINE = Pattern.compile("(?im)^[ \\t]*index[-_]url[ \\t]*[=:]\\s*(\\S+)");

    /** @param builtIn pip's own default, asked for only where pip is neither installed nor configured */
    public static PypiConfig load(Settings settings, Supplier<URI> builtIn) {
        return settings.get(SETTING)
                .or(() -> settings.get(setting("PIP_INDEX_URL")))
                .or(() -> files(settings)
                        .filter(Files::isRegularFile)
                        .flatMap(file -> indexIn(file).stream())
                        .findFirst())
                .orElseGet(() -> askPip().orElseGet(() -> new PypiConfig(builtIn.get(), null)));
    }

    private static Setting<Optional<PypiConfig>> setting(String name) {
        return new Setting<>(name, given -> given.map(text -> parse(text, name)));
    }

    private static Optional<PypiConfig> askPip() {
        return Programs.address(
                        "python3", "-I", "-c", "from pip._internal.models.index import PyPI; print(PyPI.simple_url)")
                .map(text -> parse(text, "pip's default index"));
    }

    /** pip's configuration files, the one that wins first. */
    static Stream<Path> files(Settings settings) {
        String home = settings.homeText();
        return Stream.concat(
                        settings.variable("PIP_CONFIG_FILE").stream(),
                        Stream.of(
                                settings.variable("XDG_CONFIG_HOME").orElse(home + "/.config") + "/pip/pip.conf",
                                home + "/.pip/pip.conf",
                                "/etc/pip.conf",
                                "/etc/xdg/pip/pip.conf"))
                .map(Path::of);
    }

    private static Optional<PypiConfig> indexIn(Path file) {
        try {
            return INDEX_LINE
                    .matcher(new String(Files.readAllBytes(file), UTF_8))
                    .results()
                    .map(line -> parse(line.group(1), "index-url in " + file))
                    .reduce((_, later) -> later);
        } catch (IOException e) {
            throw new RugwatchException("cannot read " + file, e);
        }
    }

    private static PypiConfig parse(String text, String source) {
        try {
            URI uri = new URI(text.endsWith("/") ? text : text + "/");
            if (uri.getHost() == null || !String.valueOf(uri.getScheme()).matches("https?") || uri.getPort() > 65_535) {
                throw new URISyntaxException("", "not HTTP");
            }
            return new PypiConfig(new URI(uri.toString().replaceFirst("//[^/]*@", "//")), uri.getUserInfo());
        } catch (URISyntaxException e) {
            // Without the cause, which would repeat a password.
            throw new BadInputException(source + " must be the http or https address of a simple index");
        }
    }

    /** The login goes only to the index's own origin, and not to wherever its files are. */
    public Optional<String> authorization(URI uri) {
        return Optional.ofNullable(login)
                .filter(_ -> index.getScheme().equals(uri.getScheme())
                        && index.getRawAuthority().equals(uri.getRawAuthority()))
                .map(text -> "Basic "
                        + Base64.getEncoder().encodeToString((text.contains(":") ? text : text + ":").getBytes(UTF_8)));
    }

    @Override
    public String toString() {
        return index.toString();
    }
}
