package dev.rugwatch.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.rugwatch.ecosystem.Networks;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.Settings;
import dev.rugwatch.testing.CompanyProxy;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways that people tell their tools about a proxy and its authority. */
class NetworkTest {
    private static final String FILE = "https://files.corp.test/file";

    @TempDir
    static Path folder;

    private static CompanyProxy proxy;

    @BeforeAll
    static void start() throws IOException, GeneralSecurityException {
        proxy = new CompanyProxy(folder);
        proxy.behind.serve("/file", "content");
    }

    @AfterAll
    static void stop() throws IOException {
        proxy.close();
    }

    /** Takes lines that are a variable, or a file in the home with a line to add to it. */
    private static Settings settings(Path home, String lines) throws IOException {
        Map<String, String> environment = new HashMap<>(Map.of("HOME", home.toString()));
        for (String line : Splitter.on(';')
                .trimResults()
                .split(lines.replace("PROXY_URL", proxy.url())
                        .replace("ADDRESS", proxy.address())
                        .replace("CA_FILE", proxy.authority.toString()))) {
            List<String> parts =
                    Splitter.on(line.startsWith(".") ? ':' : '=').limit(2).splitToList(line);
            if (line.startsWith(".")) {
                Path file = home.resolve(parts.getFirst());
                Files.createDirectories(file.getParent());
                Files.writeString(file, parts.getLast() + "\r\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            } else {
                environment.put(parts.getFirst(), parts.getLast());
            }
        }
        return new Settings(environment);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HTTPS_PROXY=PROXY_URL; SSL_CERT_FILE=CA_FILE",
                "https_proxy=me:" + CompanyProxy.PASSWORD
                        + "@ADDRESS; HTTPS_PROXY=http://127.0.0.1:1; NODE_EXTRA_CA_CERTS=CA_FILE",
                ".npmrc:https-proxy = PROXY_URL; .npmrc:cafile=\"CA_FILE\"",
                "npm_config_proxy=PROXY_URL; PIP_CERT=CA_FILE",
                ".config/pip/pip.conf:[global]; .config/pip/pip.conf:proxy = PROXY_URL; .config/pip/pip.conf:cert = CA_FILE"
            })
    void aProxyAndAnAuthorityAreFoundWhereverTheyAreSet(String lines, @TempDir Path home) throws IOException {
        Network network = Networks.of(settings(home, lines));

        assertThat(new WebFiles(() -> network).read(FILE).orElseThrow())
                .asString(UTF_8)
                .isEqualTo("content");
        assertThat(proxy.behind.requests).noneMatch(request -> request.headers().containsKey("Proxy-Authorization"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            HTTPS_PROXY=ADDRESS                           | files.corp.test  | in HTTPS_PROXY wants a login
            HTTPS_PROXY=http://me:Zq8inert@ADDRESS        | files.corp.test  | in HTTPS_PROXY refused its login
            HTTPS_PROXY=PROXY_URL                         | files.corp.test  | name the authority's PEM file in SSL_CERT_FILE
            HTTPS_PROXY=PROXY_URL; SSL_CERT_FILE=/absent  | files.corp.test  | SSL_CERT_FILE gives no readable PEM certificate
            HTTPS_PROXY=PROXY_URL                         | files.other.test | answered 403; have it allow the host
            HTTPS_PROXY=http://me:Zq8inert@127.0.0.1:1    | files.corp.test  | no connection could be made through the proxy 127.0.0.1:1
            HTTPS_PROXY=socks5://me:Zq8inert@127.0.0.1:1  | files.corp.test  | HTTPS_PROXY is no proxy that Rugwatch can use
            """)
    void aRefusalIsOneLineWithItsRemedyAndNoSecret(String lines, String host, String said, @TempDir Path home)
            throws IOException {
        Network network = Networks.of(settings(home, lines));

        assertThatThrownBy(() -> new WebFiles(() -> network).read("https://" + host + "/file"))
                .isInstanceOf(RugwatchException.class)
                .hasMessageContaining(said)
                .hasMessageNotContainingAny("Zq8inert", "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            corp.test              | https://a.corp.test/      | false
            x.test, .CORP.test     | https://corp.test/        | false
            *.corp.test            | https://a.b.corp.test/    | false
            corp.test              | https://notcorp.test/     | true
            corp.test:8443         | https://corp.test/        | true
            corp.test:8443         | https://corp.test:8443/   | false
            10.0.0.0/8             | https://10.1.2.3/         | false
            10.0.0.0/8             | https://192.0.2.1/        | true
            ::1                    | https://[::1]/            | false
            *                      | https://any.test/         | false
            other.test             | http://localhost:8080/    | false
            """)
    void exceptionsAreReadAsCurlReadsThem(String exceptions, URI address, boolean proxied, @TempDir Path home)
            throws IOException {
        assertThat(Networks.of(settings(home, "ALL_PROXY=ADDRESS; NO_PROXY=" + exceptions))
                        .proxyFor(address)
                        .isPresent())
                .isEqualTo(proxied);
    }
}
