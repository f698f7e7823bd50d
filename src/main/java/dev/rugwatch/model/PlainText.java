package dev.rugwatch.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

/** Makes a package's text harmless to show and to store. */
public final class PlainText {
    private PlainText() {}

    /** Spells out every character that would not show as itself on one line, as `<U+001B>`. */
    public static String visible(String text) {
        StringBuilder out = new StringBuilder(text.length());
        text.codePoints().forEach(point -> {
            if (point == '\n') {
                out.append("\\n");
            } else if (point == '\t') {
                out.append(' ');
            } else if (invisible(point)) {
                out.append("<U+%04X>".formatted(point));
            } else {
                out.appendCodePoint(point);
            }
        });
        return out.toString();
    }

    public static boolean invisible(int point) {
        return switch (Character.getType(point)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> true;
            default ->
                (point >= 0xE0000 && point <= 0xE0FFF)
                        || (point >= 0xFE00 && point <= 0xFE0F)
                        || point == 0x3164
                        || point == 0xFFA0
                        || point == 0x115F
                        || point == 0x1160
                        || point == 0x034F;
        };
    }

    /** Spells out only what canonical JSON and PostgreSQL cannot hold: NUL and lone surrogates. */
    public static String storable(String text) {
        StringBuilder out = new StringBuilder(text.length());
        text.codePoints().forEach(point -> {
            if (point == 0 || Character.getType(point) == Character.SURROGATE) {
                out.append("<U+%04X>".formatted(point));
            } else {
                out.appendCodePoint(point);
            }
        });
        return out.toString();
    }

    public static String head(String text, int most) {
        if (text.length() <= most) {
            return text;
        }
        return text.substring(0, Character.isLowSurrogate(text.charAt(most)) ? most - 1 : most) + "…";
    }

    public static String tail(String text, int most) {
        if (text.length() <= most) {
            return text;
        }
        int start = text.length() - most;
        return "…" + text.substring(Character.isLowSurrogate(text.charAt(start)) ? start + 1 : start);
    }

    /** Reads bytes held as ISO-8859-1 text as the UTF-8 that they usually are. */
    public static String fromBytes(String bytes) {
        return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }

    public static String toBytes(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }
}
