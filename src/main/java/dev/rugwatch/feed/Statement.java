package dev.rugwatch.feed;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.model.Json;
import java.util.List;
import java.util.Map;

/** An in-toto statement, version 1. */
public record Statement(
        @JsonProperty("_type") String type, List<Subject> subject, String predicateType, JsonNode predicate) {
    public static final String MANIFEST = "urn:rugwatch:manifest:v1";
    public static final String DIFF = "urn:rugwatch:diff:v1";
    public static final String PACKAGE = "urn:rugwatch:package:v1";
    public static final String MIRROR = "urn:rugwatch:mirror:v1";

    public record Subject(String name, Map<String, String> digest) {
        /** @param digest as `sha256:HEX` */
        static Subject of(String name, String digest) {
            return new Subject(
                    name, Map.of(digest.substring(0, digest.indexOf(':')), digest.substring(digest.indexOf(':') + 1)));
        }
    }

    static Statement of(List<Subject> subjects, String predicateType, Object predicate) {
        return new Statement(
                "https://in-toto.io/Statement/v1", subjects, predicateType, Json.MAPPER.valueToTree(predicate));
    }
}
