package dev.rugwatch.api.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.rugwatch.gate.Gate;
import dev.rugwatch.model.Digests;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.Base64;
import java.util.Optional;

/** Who may use the gates. With a token set, all of them need it. */
record GateToken(Optional<String> token) {
    /** npm sends a bearer token, and Python's installers a password with any name. */
    boolean isIn(HttpServerRequest request) {
        return token.isEmpty()
                || Digests.sameSecret(
                        token.get(), secretIn(requireNonNullElse(request.getHeader(HttpHeaders.AUTHORIZATION), "")));
    }

    private static String secretIn(String header) {
        String value = header.substring(header.indexOf(' ') + 1).strip();
        if (!header.matches("(?i)basic .*")) {
            return value;
        }
        try {
            String login = new String(Base64.getDecoder().decode(value), UTF_8);
            return login.substring(login.indexOf(':') + 1);
        } catch (IllegalArgumentException e) {
            return "";
        }
    }

    /** What a registry keeps private is not passed on to just anyone. */
    boolean allows(Gate gate) {
        return token.isPresent() || !gate.needsLogin();
    }

    @Override
    public String toString() {
        return "GateToken";
    }
}
