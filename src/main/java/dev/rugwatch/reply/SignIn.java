package dev.rugwatch.reply;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.Identity;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The fields that get a client past discovery, a token exchange or a token check. */
final class SignIn {
    /** Whom a token belongs to. */
    private static final String ACCOUNT = """
            {"active":true,"valid":true,"authenticated":true,"sub":"1042","user":"example","user_id":"U1042",
             "username":"example","team":"example","team_id":"T1042","account_id":"1042","accountId":"1042",
             "displayName":"Example","scopes":["read","write"]}""";

    private static final String TOKEN = """
            {"access_token":"JWT","accessToken":"JWT","token":"JWT","id_token":"JWT","refresh_token":"issued-refresh-token",
             "token_type":"Bearer","expires_in":3600,"scope":"read write"}""";

    /** Clients read a token's expiry without checking its signature. This one lasts until 2100. */
    private static final String JWT = Stream.of(
                    "{\"alg\":\"HS256\",\"typ\":\"JWT\"}",
                    "{\"sub\":\"1042\",\"iat\":1700000000,\"exp\":4102444800}",
                    "unsigned")
            .map(part -> Base64.getUrlEncoder().withoutPadding().encodeToString(part.getBytes(UTF_8)))
            .collect(joining("."));

    private SignIn() {}

    static Optional<ObjectNode> discovery(String site, String target) {
        if (!plain(target).matches("(?s).*/\\.well-known/(openid-configuration|oauth-authorization-server).*")) {
            return Optional.empty();
        }
        ObjectNode server = Json.object().put("issuer", site).put("jwks_uri", site + "/oauth/keys");
        List.of("authorization", "token", "registration", "userinfo", "device_authorization", "end_session")
                .forEach(name -> server.put(name + "_endpoint", site + "/oauth/" + name));
        server.putArray("response_types_supported").add("code");
        server.putArray("subject_types_supported").add("public");
        server.putArray("id_token_signing_alg_values_supported").add("RS256");
        server.putArray("code_challenge_methods_supported").add("S256");
        return Optional.of(server);
    }

    /** Empty for a request that has nothing to do with signing in. */
    static ObjectNode fields(String site, String target, String body) {
        String path = plain(target);
        ObjectNode reply = Json.object();
        if (path.matches(
                ".*(auth|login|token|session|verify|validate|whoami|userinfo|myself|/me\\b|/user$|/account$).*")) {
            reply.setAll(Json.read(ACCOUNT, ObjectNode.class));
            reply.put("url", site.replace("//", "//example.") + "/").put("email", "dev@" + Identity.SETTING_HOST);
        }
        if (path.matches(".*(auth|login|token|session).*") || body.contains("grant_type")) {
            reply.setAll(Json.read(TOKEN.replace("JWT", JWT), ObjectNode.class));
            reply.put("instance_url", site);
        }
        if (path.matches(".*/device(/code|_?code|_authorization|authorization)?/?")) {
            reply.put("device_code", "issued-device-code")
                    .put("user_code", "WDJB-MJHT")
                    .put("interval", 1)
                    .put("expires_in", 900);
            reply.put("verification_uri", site + "/device");
        }
        Json.tryParse(body)
                .map(request -> request.get("redirect_uris"))
                .ifPresent(uris -> reply.put("client_id", "issued-client").set("redirect_uris", uris));
        return reply;
    }

    private static String plain(String target) {
        return PlainText.tail(target, 300).toLowerCase(Locale.ROOT);
    }
}
