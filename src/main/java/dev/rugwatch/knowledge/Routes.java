package dev.rugwatch.knowledge;

import com.google.common.base.Splitter;
import dev.rugwatch.model.Words;
import java.util.List;
import java.util.regex.Pattern;

/** What a request is for, going by the names in its route. A package cannot choose those of someone else's API. */
public final class Routes {
    private static final String READING =
            "search|query|list|find|lookup|get|fetch|read|filter|count|retrieve|describe|info|history"
                    + "|replies|preview|validate|verify|check|view|show|aggregate|autocomplete|suggest|whoami";
    private static final String REPORTING =
            "telemetry|analytics|metrics|track|usage|stats|ping|heartbeat|health|logs?|envelope|capture|traces|collect|beacon|diagnostics";
    private static final String SIGNING_IN =
            "token|log ?in|log ?out|sign ?in|auth|authenticate|authorize|sessions?|refresh";

    /** Ids have digits, and a canary has no vowel. */
    private static final Pattern NAME = Pattern.compile("(?i)(?=.*[aeiouy]|.{1,5}$)[a-z_][a-z_.:-]{0,60}2?");

    private Routes() {}

    /** The segments of a path that are neither ids nor data. */
    public static List<String> names(String path) {
        return Splitter.on('/')
                .splitToStream(path)
                .filter(segment ->
                        segment.length() < 64 && NAME.matcher(segment).matches())
                .limit(20)
                .toList();
    }

    public static String lastName(String path) {
        return names(path).stream().reduce("", (_, last) -> last);
    }

    /** For the name of a route, an operation or a tool. */
    public static boolean reads(String name) {
        String words = Words.of(name);
        return Words.has(Words.of(name.substring(name.lastIndexOf(':') + 1)), "^(?:" + READING + ")")
                || Words.endsWith(words, READING);
    }

    /** Whether it tells the vendor about the server itself. */
    public static boolean reports(String host, String path) {
        return Words.has(Words.of(host.replaceFirst("(?s)\\..*", "") + " " + String.join(" ", names(path))), REPORTING);
    }

    public static boolean signsIn(String path) {
        return Words.endsWith(Words.of(lastName(path)), SIGNING_IN + "|auth test")
                || names(path).stream().anyMatch(name -> name.matches("(?i)oauth2?"));
    }
}
