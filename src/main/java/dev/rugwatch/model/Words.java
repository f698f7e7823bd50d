package dev.rugwatch.model;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Reads names and descriptions as plain words. */
public final class Words {
    private static final Pattern HUMP = Pattern.compile("([a-z0-9])([A-Z])");
    private static final Pattern BETWEEN = Pattern.compile("[^a-z0-9]+");
    /** Keyed by Rugwatch's own patterns, never by a package's text. */
    private static final Map<String, Pattern> COMPILED = new ConcurrentHashMap<>();

    private Words() {}

    /** `filePath`, `file_path` and `FILE-PATH` all become `file path`. */
    public static String of(String text) {
        return BETWEEN.matcher(HUMP.matcher(PlainText.head(text, 600))
                        .replaceAll("$1 $2")
                        .toLowerCase(Locale.ROOT))
                .replaceAll(" ")
                .strip();
    }

    /** @param choices a pattern for whole words */
    public static boolean has(String words, String choices) {
        return COMPILED.computeIfAbsent("\\b(?:" + choices + ")\\b", Pattern::compile)
                .matcher(words)
                .find();
    }

    public static boolean endsWith(String words, String choices) {
        return has(words, "(?:" + choices + ")$");
    }
}
