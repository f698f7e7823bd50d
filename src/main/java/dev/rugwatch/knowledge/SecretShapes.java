package dev.rugwatch.knowledge;

import static java.util.stream.Collectors.joining;

import java.util.regex.Pattern;

/** Tells a secret by its looks. */
public final class SecretShapes {
    private static final String JSON_WEB_TOKEN = "eyJ";
    private static final Pattern SHAPES = Pattern.compile(String.join(
            "|",
            // A digit or a capital tells a token from a name such as `sk-learn-model-server`.
            "(?<![\\w-])(?:" + Issuer.everyPrefix().collect(joining("|")) + "|" + JSON_WEB_TOKEN
                    + ")(?=[\\w-]{0,200}[0-9A-Z])[\\w-]{16}",
            "(?i:bearer) [\\w.~+/-]{12}",
            "PRIVATE KEY-----"));

    private SecretShapes() {}

    public static boolean foundIn(String text) {
        return SHAPES.matcher(text).find();
    }
}
