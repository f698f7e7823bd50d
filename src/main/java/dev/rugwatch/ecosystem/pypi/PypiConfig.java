package dev.rugwatch.ecosystem.pypi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rugwatch.ecosystem.Networks;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import dev.rugwatch.registry.Access;
import dev.rugwatch.registry.Network;
import dev.rugwatch.registry.Programs;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where Python packages come from.
 *
 * @param indexes as for uv, a package comes from the first that has it; never empty
 */
public record PypiConfig(List<Index> indexes, Network network) implements Access {
    private static final String NAME = "RUGWATCH_PYPI_INDEX";
    static final Setting<Optional<Index>> SETTING =
            new Setting<>(NAME, given -> given.map(text -> Index.parse(text, NAME)));

    /** @param login what stood before the `@` in the address */
    public record Index(URI address, @Nullable String login) {
        static Index parse(String text, String source) {
            try {
                URI uri = new URI(text.endsWith("/") ? text : text + "/");
                if (uri.getHost() == null
                        || !String.valueOf(uri.getScheme()).matches("https?")
                        || uri.getPort() > 65_535) {
                    throw new URISyntaxException("", "not HTTP");
                }
                return new Index(new URI(uri.toString().replaceFirst("//[^/]*@", "//")), uri.getUserInfo());
            } catch (URISyntaxException e) {
                // Without the cause, which would repeat a password.
                throw new BadInputException(source + " must be the http or https address of a simple index");
            }
        }

        private static Index of(PipSettings.Value value) {
            return parse(value.text(), value.source());
        }

        @Override
        public String toString() {
            return address.toString();
        }
    }

    /** @param builtIn pip's own default, asked for only where pip is neither installed nor configured */
    public static PypiConfig load(Settings settings, Supplier<URI> builtIn) {
        return new PypiConfig(
                settings.get(SETTING).map(List::of).orElseGet(() -> ofInstallers(settings, builtIn)),
                Networks.of(settings).after(PipSettings.network(settings)));
    }

    /** Variables come before files, and uv before pip. */
    private static List<Index> ofInstallers(Settings settings, Supplier<URI> builtIn) {
        List<UvSettings.Named> named = Stream.of(
                        UvSettings.inVariables(settings).stream(),
                        PipSettings.inVariable(settings, "index-url")
                                .map(value -> new UvSettings.Named(Index.of(value), true))
                                .stream(),
                        UvSettings.inFiles(settings).stream())
                .flatMap(indexes -> indexes)
                .toList();
        Index last = named.stream()
                .filter(UvSettings.Named::last)
                .map(UvSettings.Named::index)
                .findFirst()
                .or(() -> PipSettings.inFiles(settings, "index-url").map(Index::of))
                .or(() -> askPip(settings))
                .orElseGet(() -> new Index(builtIn.get(), null));
        return Stream.concat(
                        named.stream().filter(entry -> !entry.last()).map(UvSettings.Named::index), Stream.of(last))
                .distinct()
                .toList();
    }

    private static Optional<Index> askPip(Settings settings) {
        return Optional.of(Programs.output(
                        settings,
                        "python3",
                        "-I",
                        "-c",
                        "from pip._internal.models.index import PyPI; print(PyPI.simple_url)"))
                .filter(text -> text.startsWith("http"))
                .map(text -> Index.parse(text, "pip's default index"));
    }

    /** A login goes only to its index's own origin, and not to wherever its files are. */
    @Override
    public Optional<String> authorization(URI uri) {
        return Access.nearest(uri, indexes.stream().filter(index -> index.login() != null), Index::address)
                .map(Index::login)
                .map(text -> "Basic "
                        + Base64.getEncoder().encodeToString((text.contains(":") ? text : text + ":").getBytes(UTF_8)));
    }

    @Override
    public String loginSetting(URI uri) {
        return "the index's address, as USER:PASSWORD@" + uri.getRawAuthority();
    }

    @Override
    public String toString() {
        return indexes.toString();
    }
}
