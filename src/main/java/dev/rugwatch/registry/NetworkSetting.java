package dev.rugwatch.registry;

import dev.rugwatch.model.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * One thing that a user has told some program about the way out of their network.
 *
 * @param source where they said it, for errors
 */
public record NetworkSetting(Kind kind, String value, String source) {
    public enum Kind {
        HTTPS_PROXY("HTTPS_PROXY", "ALL_PROXY"),
        HTTP_PROXY("HTTP_PROXY", "ALL_PROXY"),
        NO_PROXY("NO_PROXY"),
        AUTHORITIES_FILE("NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"),
        AUTHORITIES_TEXT;

        @SuppressWarnings("ImmutableEnumChecker") // List.of is.
        private final List<String> variables;

        Kind(String... variables) {
            this.variables = List.of(variables);
        }
    }

    /** Those in the usual variables. As for curl, the lower-case spelling comes first. */
    public static Stream<NetworkSetting> inVariables(Settings settings) {
        return Arrays.stream(Kind.values())
                .flatMap(kind -> kind.variables.stream()
                        .flatMap(name -> Stream.of(name.toLowerCase(Locale.ROOT), name))
                        .flatMap(name ->
                                settings.variable(name).map(value -> new NetworkSetting(kind, value, name)).stream()));
    }

    /** Without the value, which may hold a password. */
    @Override
    public String toString() {
        return source;
    }
}
