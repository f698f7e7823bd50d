package dev.rugwatch.extract.text;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Finds the web addresses in a text. */
public final class Links {
    private static final int MOST = 500;
    private static final Pattern LINK = Pattern.compile(
            "(?i)(]\\(<?|\\bsrc=\\\\?[\"']?)?(?:https?://|(?<=[(\"'])//|(?<![\\w./@-])(?=www\\.))(?:[^\\s/@\"'<>]{1,200}+@)?+([\\w-]{1,63}+(?:\\.[\\w-]{1,63}+){1,20}+)([^\\s\"'<>()\\\\]{0,20000}+)");

    /** @param rest the port, path and query */
    public record Link(String host, String rest, boolean image) {}

    private Links() {}

    public static List<Link> in(String text) {
        return LINK.matcher(text)
                .results()
                .map(link -> new Link(
                        link.group(2).toLowerCase(Locale.ROOT),
                        link.group(3).replaceFirst("[.,;:!?\\]]$", ""),
                        link.group(1) != null && (link.group(1).charAt(0) != ']' || opensAnImage(text, link.start()))))
                .distinct()
                .limit(MOST)
                .toList();
    }

    private static boolean opensAnImage(String text, int labelEnd) {
        String before = text.substring(Math.max(0, labelEnd - 300), labelEnd);
        return before.startsWith("![", before.lastIndexOf('[') - 1);
    }
}
