package dev.rugwatch.knowledge;

import dev.rugwatch.model.Words;

/** Tells by its name whether a setting holds a secret. */
public final class SecretNames {
    private SecretNames() {}

    public static boolean matches(String name) {
        String words = Words.of(name);
        return Words.has(words, "\\w*(key|token|secret|password)|pass|passwd|pwd|pat|credentials?|cookie")
                && !Words.endsWith(
                        words,
                        "url|uri|endpoint|host|port|type|mode|name|header|ttl|limit|enabled?|id|path|file|dir|tokens");
    }
}
