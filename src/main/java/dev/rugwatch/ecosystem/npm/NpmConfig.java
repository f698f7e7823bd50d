package dev.rugwatch.ecosystem.npm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import dev.rugwatch.ecosystem.Networks;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import dev.rugwatch.registry.Access;
import dev.rugwatch.registry.Network;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Where npm packages come from.
 *
 * @param entries npm's settings, for the registries of scopes and for logins
 */
public record NpmConfig(URI registry, Map<String, String> entries, Network network) implements Access {
    private static final String NAME = "RUGWATCH_NPM_REGISTRY";
    static final Setting<Optional<URI>> SETTING = new Setting<>(NAME, given -> given.map(text -> address(text, NAME)));

    /** @param builtIn npm's own default, asked for only where npm is neither installed nor configured */
    public static NpmConfig load(Settings settings, Supplier<URI> builtIn) {
        Optional<URI> chosen = settings.get(SETTING);
        Map<String, String> entries = NpmSettings.all(settings, chosen.isEmpty());
        if (chosen.isPresent()) {
            entries.keySet().removeIf(key -> key.endsWith(":registry"));
        }
        URI registry = chosen.or(() -> Optional.ofNullable(entries.get("registry"))
                        .map(text -> address(text, "npm's registry setting")))
                .orElseGet(builtIn);
        return new NpmConfig(registry, entries, Networks.of(settings).after(NpmSettings.network(entries, settings)));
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

    /** As npm does: the login for the longest start of the address, else that of a registry on the same host. */
    @Override
    public Optional<String> authorization(URI uri) {
        return loginFor(uri)
                .or(() -> Access.nearest(uri, registries(), Function.identity()).flatMap(this::loginFor));
    }

    private Stream<URI> registries() {
        return Stream.concat(
                Stream.of(registry),
                entries.keySet().stream()
                        .filter(key -> key.matches("@.+:registry"))
                        .sorted()
                        .flatMap(key -> {
                            try {
                                return Stream.of(address(entries.getOrDefault(key, ""), key));
                            } catch (BadInputException e) {
                                // That matters only to its own scope.
                                return Stream.empty();
                            }
                        }));
    }

    private Optional<String> loginFor(URI uri) {
        return Stream.iterate(
                        "//" + Access.authority(uri) + uri.getRawPath(),
                        start -> start.length() > 2,
                        start -> start.substring(
                                0, start.endsWith("/") ? start.length() - 1 : start.lastIndexOf('/') + 1))
                .flatMap(start -> entry(start + ":_authToken")
                        .map(token -> "Bearer " + token)
                        .or(() -> entry(start + ":_auth")
                                .or(() -> entry(start + ":username")
                                        .flatMap(user ->
                                                entry(start + ":_password").map(password -> basic(user, password))))
                                .map(login -> "Basic " + login))
                        .stream())
                .findFirst();
    }

    /** npm keeps the password in base64, and reads that leniently. */
    private static String basic(String user, String password) {
        return Base64.getEncoder()
                .encodeToString(Bytes.concat(
                        (user + ":").getBytes(UTF_8), org.apache.commons.codec.binary.Base64.decodeBase64(password)));
    }

    private Optional<String> entry(String key) {
        return Optional.ofNullable(entries.get(key)).filter(value -> !value.isEmpty());
    }

    @Override
    public String loginSetting(URI uri) {
        return ".npmrc, as //" + Access.authority(uri)
                + Access.nearest(uri, registries(), Function.identity())
                        .map(URI::getRawPath)
                        .orElse("/") + ":_authToken";
    }

    @Override
    public String toString() {
        return registry.toString();
    }
}
