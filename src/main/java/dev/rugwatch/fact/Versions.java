package dev.rugwatch.fact;

import java.util.regex.Pattern;

/** Finds a release's own version in text, because a version string that changes is no change of behavior. */
public final class Versions {
    public static final String MARK = "<version>";

    private Versions() {}

    public static Pattern pattern(String version) {
        return Pattern.compile("(?<![\\d.])" + Pattern.quote(version) + "(?!\\.?\\d)");
    }
}
