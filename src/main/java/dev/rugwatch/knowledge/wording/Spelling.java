package dev.rugwatch.knowledge.wording;

import java.lang.Character.UnicodeScript;
import java.text.Normalizer;
import java.util.Locale;

/** Folds text so that case, accents and punctuation do not matter, and says where its words start and end. */
final class Spelling {
    /** Stands between two words in place of a space, where a clause ends. */
    static final char CLAUSE_END = ',';

    private static final String ENDS_A_CLAUSE = ",;:()—–、،؛";
    /** Conjunctions, prepositions and the article, which Arabic joins to the front of a word. */
    private static final String ARABIC_PREFIXES = "وفبلاك";

    private Spelling() {}

    /** Lower-case words with one separator between them. */
    static String fold(String text) {
        String letters = Normalizer.normalize(text, Normalizer.Form.NFKD).toLowerCase(Locale.ROOT);
        StringBuilder out = new StringBuilder(letters.length());
        char separator = 0;
        for (int at = 0; at < letters.length(); at++) {
            char letter = letters.charAt(at);
            if (accent(letter)) {
                continue;
            }
            if (!inWord(letter)) {
                separator = separator == CLAUSE_END || ENDS_A_CLAUSE.indexOf(letter) >= 0 ? CLAUSE_END : ' ';
                continue;
            }
            if (!out.isEmpty() && (separator != 0 || unspaced(letter) != unspaced(out.charAt(out.length() - 1)))) {
                out.append(separator == 0 ? ' ' : separator);
            }
            separator = 0;
            switch (letter) {
                case 'ß' -> out.append("ss");
                case 'ı' -> out.append('i');
                case 'đ' -> out.append('d');
                case 'ł' -> out.append('l');
                default -> out.append(letter);
            }
        }
        return Normalizer.normalize(out, Normalizer.Form.NFC);
    }

    /** Latin and Cyrillic accents, Arabic vowel signs and the Devanagari nukta, which writers often leave out. */
    private static boolean accent(char letter) {
        return (letter >= 0x300 && letter <= 0x36F)
                || (letter >= 0x64B && letter <= 0x655)
                || letter == 0x93C
                || Character.getType(letter) == Character.FORMAT;
    }

    private static boolean inWord(char letter) {
        int type = Character.getType(letter);
        return Character.isLetterOrDigit(letter)
                || type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK;
    }

    /** Chinese, Japanese and Korean, where a word may start and end anywhere. */
    private static boolean unspaced(char letter) {
        return letter >= 0x3040 || (letter >= 0x1100 && letter <= 0x11FF);
    }

    static boolean separates(char letter) {
        return letter == ' ' || letter == CLAUSE_END;
    }

    static boolean startsWord(String folded, int at) {
        if (separates(folded.charAt(at))) {
            return false;
        }
        int start = at;
        while (start > 0 && at - start < 3 && ARABIC_PREFIXES.indexOf(folded.charAt(start - 1)) >= 0) {
            start--;
        }
        return start == 0 || separates(folded.charAt(start - 1)) || unspaced(folded.charAt(at));
    }

    static boolean endsWord(String folded, int end) {
        return end == folded.length() || separates(folded.charAt(end)) || unspaced(folded.charAt(end - 1));
    }

    /** About how many Latin letters would say as much. */
    static int width(String folded, int from, int to) {
        int width = 0;
        for (int at = from; at < to; at++) {
            width += unspaced(folded.charAt(at)) ? 3 : 1;
        }
        return width;
    }

    static boolean latin(String folded) {
        return UnicodeScript.of(folded.charAt(0)) == UnicodeScript.LATIN;
    }
}
