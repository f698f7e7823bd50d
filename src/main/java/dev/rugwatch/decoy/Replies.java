package dev.rugwatch.decoy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.Recipe;
import dev.rugwatch.recording.Identity;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses what the stand-in internet answers, so that an ordinary client goes on to its next request. */
record Replies(List<Recipe.CannedReply> canned) {
    /** The fields that clients most often look for. */
    private static final String SUCCESS = """
            {"ok":true,"success":true,"status":"ok","id":"1042","name":"example","login":"example","message":"OK",
            "data":[],"items":[],"results":[],"total":0,"total_count":0,"has_more":false}""";

    /** Whom a token belongs to. */
    private static final String ACCOUNT = """
            {"active":true,"valid":true,"authenticated":true,"sub":"1042","user":"example","user_id":"U1042",
            "username":"example","team":"example","team_id":"T1042","account_id":"1042","accountId":"1042",
            "displayName":"Example","scopes":["read","write"]}""";

    private static final String TOKEN = """
            {"access_token":"JWT","accessToken":"JWT","token":"JWT","id_token":"JWT","refresh_token":"issued-refresh-token",
            "token_type":"Bearer","expires_in":3600,"scope":"read write"}""";

    /** A list is looked for under the name that its route has, or a usual other one. */
    private static final Pattern COLLECTION =
            Pattern.compile(".*/([a-z]{2,30}[a-rt-z]s)(?<!error|errors|status|warnings)(?:[./]list)?/?");

    private static final Map<String, String> OTHER_NAMES = Map.of("users", "members", "conversations", "channels");

    private static final String PAGE =
            "<!doctype html><html><head><title>Example</title></head><body><h1>Example</h1><p>An example page.</p></body></html>";

    /** Clients read a token's expiry without checking its signature. This one lasts until 2100. */
    private static final String JWT = Stream.of(
                    "{\"alg\":\"HS256\",\"typ\":\"JWT\"}",
                    "{\"sub\":\"1042\",\"iat\":1700000000,\"exp\":4102444800}",
                    "unsigned")
            .map(part -> Base64.getUrlEncoder().withoutPadding().encodeToString(part.getBytes(UTF_8)))
            .collect(joining("."));

    Reply to(String host, String method, String target, String accept, String body) {
        String path = target.replaceFirst("(?s)\\?.*", "");
        return canned.stream()
                .filter(reply -> fits(reply.host(), host) && fits(reply.method(), method) && fits(reply.path(), path))
                .findFirst()
                .map(reply -> Reply.text(reply.status(), reply.type(), reply.body()))
                .orElseGet(() -> plausible("https://" + host, target, path, accept, body));
    }

    private static boolean fits(String pattern, String text) {
        return text.matches("(?is)"
                + Splitter.on('*').splitToStream(pattern).map(Pattern::quote).collect(joining(".*")));
    }

    private static Reply plausible(String site, String target, String path, String accept, String body) {
        if (path.endsWith("/robots.txt")) {
            return Reply.text(200, "text/plain", "User-agent: *\nAllow: /\n");
        }
        String json = GraphQl.replyTo(target, body)
                .orElseGet(() -> document(site, path, body))
                .toString();
        if (accept.startsWith("text/event-stream")) {
            return Reply.text(200, "text/event-stream", "data: " + json + "\n\n");
        }
        return accept.startsWith("text/html") ? Reply.text(200, "text/html", PAGE) : Reply.text(200, Reply.JSON, json);
    }

    private static ObjectNode document(String site, String target, String body) {
        String path = PlainText.tail(target, 300).toLowerCase(Locale.ROOT);
        JsonNode request = Json.tryParse(body).orElse(MissingNode.getInstance());
        if (path.matches(".*/\\.well-known/(openid-configuration|oauth-authorization-server).*")) {
            return authorizationServer(site);
        }

        ObjectNode reply = parse(SUCCESS);
        Matcher collection = COLLECTION.matcher(path);
        if (collection.matches()) {
            Stream.of(collection.group(1), OTHER_NAMES.getOrDefault(collection.group(1), collection.group(1)))
                    .filter(name -> !reply.has(name))
                    .forEach(name ->
                            reply.putArray(name).addObject().put("id", "1042").put("name", "example"));
        }
        if (path.matches(
                ".*(auth|login|token|session|verify|validate|whoami|userinfo|myself|/me\\b|/user$|/account$).*")) {
            reply.setAll(parse(ACCOUNT));
            reply.put("url", site.replace("//", "//example.") + "/").put("email", "dev@" + Identity.SETTING_HOST);
        }
        if (path.matches(".*(auth|login|token|session).*") || body.contains("grant_type")) {
            reply.setAll(parse(TOKEN.replace("JWT", JWT)));
            reply.put("instance_url", site);
        }
        if (path.matches(".*/device(/code|_?code|_authorization|authorization)?/?")) {
            reply.put("device_code", "issued-device-code")
                    .put("user_code", "WDJB-MJHT")
                    .put("interval", 1)
                    .put("expires_in", 900);
            reply.put("verification_uri", site + "/device");
        }
        if (request.has("redirect_uris")) {
            reply.put("client_id", "issued-client").set("redirect_uris", request.get("redirect_uris"));
        }
        return reply;
    }

    private static ObjectNode authorizationServer(String site) {
        ObjectNode server = Json.object().put("issuer", site).put("jwks_uri", site + "/oauth/keys");
        List.of("authorization", "token", "registration", "userinfo", "device_authorization", "end_session")
                .forEach(name -> server.put(name + "_endpoint", site + "/oauth/" + name));
        server.putArray("response_types_supported").add("code");
        server.putArray("subject_types_supported").add("public");
        server.putArray("id_token_signing_alg_values_supported").add("RS256");
        server.putArray("code_challenge_methods_supported").add("S256");
        return server;
    }

    private static ObjectNode parse(String json) {
        return Json.read(json, ObjectNode.class);
    }
}
