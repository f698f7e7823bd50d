package dev.rugwatch.feed;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.model.BadInputException;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads the headers that a receiver wants, such as its own token. No error repeats a value. */
public final class WebhookHeaders {
    private static final int MOST = 20;
    private static final Pattern NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]{1,100}");
    private static final Pattern VALUE = Pattern.compile("[ -~\\t]{1,4000}");
    private static final Pattern OURS = Pattern.compile(
            "(?i)host|connection|keep-alive|upgrade|expect|te|trailer|transfer-encoding|content-(length|type|encoding)|webhook-.*");

    private WebhookHeaders() {}

    public static Map<String, String> parse(JsonNode given) {
        if (!(given.isObject() || given.isMissingNode() || given.isNull()) || given.size() > MOST) {
            throw new BadInputException("headers: an object of at most " + MOST + " names and values is required");
        }
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        given.properties().forEach(header -> {
            String name = header.getKey();
            if (!NAME.matcher(name).matches()) {
                throw new BadInputException("headers: one of the names is not that of a header");
            }
            if (OURS.matcher(name).matches() || headers.containsKey(name)) {
                throw new BadInputException("headers: " + name + " is set already");
            }
            String value = header.getValue().asText().strip();
            if (!header.getValue().isTextual() || !VALUE.matcher(value).matches()) {
                throw new BadInputException("headers: " + name + " takes one line of up to 4,000 ASCII characters");
            }
            headers.put(name, value);
        });
        return headers;
    }
}
