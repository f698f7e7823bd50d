package dev.rugwatch.ecosystem.npm;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.SavedText;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import dev.rugwatch.registry.Programs;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where npm packages come from.
 *
 * @param entries npm's settings, for the registries of scopes and for tokens
 */
public record NpmConfig(URI registry, Map<String, String> entries) {
    private static final String NAME = "RUGWATCH_NPM_REGISTRY";
    static final Setting<Optional<URI>> SETTING = new Setting<>(NAME, given -> given.map(text -> address(text, NAME)));
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)\\??}");

    /** @param builtIn npm's own default, asked for only where npm is neither installed nor configured */
    public static NpmConfig load(Settings settings, Supplier<URI> builtIn) {
        Map<String, String> entries = entriesIn(userFile(settings), settings);
        Optional<URI> chosen = settings.get(SETTING);
        if (chosen.isPresent()) {
            entries.keySet().removeIf(key -> key.endsWith(":registry"));
            return new NpmConfig(chosen.get(), entries);
        }
        URI registry = settings.variable("npm_config_registry")
                .or(() -> settings.variable("NPM_CONFIG_REGISTRY"))
                .or(() -> Optional.ofNullable(entries.get("registry")))
                .or(() -> Programs.address("npm", "config", "get", "registry"))
                .map(text -> address(text, "npm's registry setting"))
                .orElseGet(builtIn);
        return new NpmConfig(registry, entries);
    }

    static Path userFile(Settings settings) {
        return settings.variable("NPM_CONFIG_USERCONFIG")
                .map(Path::of)
                .orElseGet(() -> settings.home().resolve(".npmrc"));
    }

    static Map<String, String> entriesIn(Path file, Settings settings) {
        Map<String, String> entries = new HashMap<>();
        try {
            String text = Files.isRegularFile(file)
                    ? SavedText.decode(Files.readAllBytes(file)).text()
                    : "";
            text.lines()
                    .map(String::strip)
                    .filter(line -> line.matches("[^#;=][^=]*=.*"))
                    .forEach(line -> {
                        String value = line.substring(line.indexOf('=') + 1)
                                .strip()
                                .replaceFirst("(?<!\\s)\\s++[#;].*", "")
                                .replaceAll("^[\"']|[\"']$", "");
                        entries.put(
                                line.substring(0, line.indexOf('=')).strip(),
                                VARIABLE.matcher(value)
                                        .replaceAll(name -> Matcher.quoteReplacement(
                                                settings.variable(name.group(1)).orElse(""))));
                    });
        } catch (IOException e) {
            throw new RugwatchException("cannot read " + file, e);
        }
        return entries;
    }

    private static URI address(String text, String source) {
        try {
            URI uri = new URI(text.endsWith("/") ? text : text + "/");
            if (uri.getHost() == null
                    || !String.valueOf(uri.getScheme()).matches("https?")
                    || uri.getUserInfo() != null
                    || uri.getPort() > 65_535) {
                throw new URISyntaxException(text, "not HTTP");
            }
            return uri;
        } catch (URISyntaxException e) {
            throw new BadInputException(source + " must be an http or https address without a login", e);
        }
    }

    public URI registryOf(PackageName name) {
        String key = name.name().replaceFirst("/.*", "") + ":registry";
        return entries.containsKey(key) ? address(entries.get(key), "npm's " + key + " setting") : registry;
    }

    /** The credentials that npm would send to this address. */
    public Optional<String> authorization(URI uri) {
        String location = "//" + uri.getRawAuthority() + uri.getRawPath();
        return entries.entrySet().stream()
                .filter(entry -> entry.getKey().matches("//.+/:_auth(Token)?")
                        && !entry.getValue().isEmpty())
                .filter(entry -> location.startsWith(
                        entry.getKey().substring(0, entry.getKey().lastIndexOf(':'))))
                .max(Comparator.comparingInt(entry -> entry.getKey().length()))
                .map(entry -> (entry.getKey().endsWith("Token") ? "Bearer " : "Basic ") + entry.getValue());
    }

    @Override
    public String toString() {
        return registry.toString();
    }
}
