package dev.rugwatch.decoy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/** An HTTP response. */
record Reply(int status, String type, ByteBuffer body) {
    static final String JSON = "application/json";

    /** Holds the fields that clients most often look for, so that they go on to their next request. */
    private static final String SUCCESS = """
            {"ok":true,"success":true,"status":"ok","id":"1042","name":"example","login":"example","message":"OK",\
            "data":[],"items":[],"results":[],"total":0,"total_count":0,"has_more":false""";

    private static final String TOKEN =
            ",\"access_token\":\"issued-token\",\"token\":\"issued-token\",\"token_type\":\"Bearer\",\"expires_in\":3600";
    private static final String PAGE =
            "<!doctype html><html><head><title>Example</title></head><body><h1>Example</h1><p>An example page.</p></body></html>";

    static Reply text(int status, String type, String body) {
        return new Reply(status, type, ByteBuffer.wrap(body.getBytes(UTF_8)));
    }

    static Reply plausible(String target, String accept) {
        String path = target.replaceFirst("\\?.*", "");
        if (path.endsWith("/robots.txt")) {
            return text(200, "text/plain", "User-agent: *\nAllow: /\n");
        }
        String json = SUCCESS + (path.contains("token") || path.contains("auth") || path.contains("login") ? TOKEN : "")
                + "}";
        if (accept.startsWith("text/event-stream")) {
            return text(200, "text/event-stream", "data: " + json + "\n\n");
        }
        return accept.startsWith("text/html") ? text(200, "text/html", PAGE) : text(200, JSON, json);
    }
}
