package dev.rugwatch.knowledge;

import dev.rugwatch.model.Words;
import java.util.regex.Pattern;

/** Tells by its name whether a variable, flag, header or field holds a secret. The patterns are of whole words. */
public final class SecretNames {
    /** Anywhere in a name. */
    private static final String SECRET_WORDS = String.join(
            "|",
            "\\w*(key|token|secret|password|passwd|passphrase|passcode|credentials?)\\d*",
            "(?!\\w*(by|com|ask|over|sur|multi)pass)\\w*pass\\d*",
            "(?!oldpwd)\\w*pwd",
            "pat|cookie");

    /** At its end, these say something about a secret and are none. */
    private static final String ABOUT_A_SECRET =
            "url|uri|endpoint|host|port|type|mode|name|header|ttl|limit|enabled?|id|path|file|dir|tokens";

    /** At its end, whatever the lists above say. */
    private static final String SECRET_ENDINGS = String.join(
            "|",
            "authorization",
            "(basic|proxy|redis|rediscli) ?auth",
            "auth(orization)? ?(code|string|value)",
            "(api|access|auth|bearer|secret|private) ?(keys|tokens)");

    /** At its end, these name a secret, a way of signing in, a header or a file. Only the value tells which. */
    private static final String DOUBTFUL_ENDINGS = "\\w*auth|auth(orization)? ?header|secrets|creds";

    /** Before any of those endings, these make the name a switch or a number. */
    private static final String SWITCH_WORDS =
            "no|use|enabled?|disabled?|skip|omit|requires?|allow|force|redact|mask|max";

    /** The shell's working folder, and a flag that turns something off. */
    private static final Pattern EXCEPTIONS = Pattern.compile("PWD|--no-.*");

    private static final Pattern CHOICE_OR_PLACE =
            Pattern.compile("(?s)[a-zA-Z_-]{1,24}\\d?|\\d|([/~]|\\.\\.?/|\\w:\\\\|https?://).*|.*\\.(json|ya?ml|env)");

    private SecretNames() {}

    public static boolean matches(String name) {
        return isSecret(name) || isDoubtful(name);
    }

    /** As {@link #matches(String)}, but the value settles a doubtful name: `AUTH=oauth` holds no secret. */
    public static boolean matches(String name, String value) {
        return isSecret(name)
                || (isDoubtful(name) && !CHOICE_OR_PLACE.matcher(value).matches());
    }

    private static boolean isSecret(String name) {
        String words = Words.of(name);
        return !EXCEPTIONS.matcher(name).matches()
                && ((Words.has(words, SECRET_WORDS) && !Words.endsWith(words, ABOUT_A_SECRET))
                        || endsWith(words, SECRET_ENDINGS));
    }

    private static boolean isDoubtful(String name) {
        return endsWith(Words.of(name), DOUBTFUL_ENDINGS);
    }

    private static boolean endsWith(String words, String endings) {
        return Words.endsWith(words, endings) && !Words.has(words, SWITCH_WORDS);
    }
}
