package dev.rugwatch.knowledge.wording;

import java.lang.Character.UnicodeScript;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Words that read as Latin and are spelled with other letters, so that a search for them fails. */
public final class LookAlikes {
    /** Cyrillic, Greek and Armenian letters, each above the Latin one that it passes for. */
    private static final String FOREIGN = "аеорсухіјѕԁһӏԛԝкмтАВЕКМНОРСТХУІЈЅοανιρυκΑΒΕΖΗΙΚΜΝΟΡΤΥΧօսոհ";

    private static final String LATIN = "aeopcyxijsdhlqwkmtABEKMHOPCTXYIJSoavipukABEZHIKMNOPTYXounh";

    private static final Set<UnicodeScript> ALPHABETS =
            Set.of(UnicodeScript.CYRILLIC, UnicodeScript.GREEK, UnicodeScript.ARMENIAN, UnicodeScript.CHEROKEE);
    private static final Pattern WORD =
            Pattern.compile("[\\p{IsLatin}\\p{IsCyrillic}\\p{IsGreek}\\p{IsArmenian}\\p{IsCherokee}]{3,}+");
    /** Mathematical, circled and small capital letters, or wide ones in lower case, which abbreviations are not. */
    private static final Pattern STYLED = Pattern.compile(
            "[\\x{1D400}-\\x{1D6A3}\\x{24B6}-\\x{24E9}\\x{FF41}-\\x{FF5A}]{4}|[\\x{1D00}-\\x{1D22}ɪɴʀʟʏʜɢʙ]{4}");

    /** Digits for letters, as in `p4ssw0rd`. One such word is a name, like `log4j`, or a hash. */
    private static final Pattern WITH_DIGITS = Pattern.compile(
            "(?<![\\w./-])(?=\\w{0,20}[g-zG-Z])[A-Za-z]{1,12}+[013457][a-z][a-z013457]{1,12}+(?![\\w/-])");

    /** The same in running text, where a word may start or end with one. A unit such as `30s` is no word. */
    private static final Pattern IN_DIGITS = Pattern.compile(
            "(?<!\\S)(?!\\d{1,12}[a-z]{1,3}\\b)(?=\\w{0,12}[g-z])(?=\\w{0,12}[013457][a-z])[a-z013457]{3,14}(?= |\\.?$)");

    private static final Pattern SPACED_OUT = Pattern.compile(
            "(?<!\\S)(?:\\p{L} ){12}|(?<!\\p{L})(?:\\p{L}[·•・.*_-]){10}|(?<!\\S)(?:(?:\\p{L}[·•.*_-]){2,12}\\p{L} ){3}");

    /** As in `TNFα`. */
    private static final Pattern SYMBOL = Pattern.compile("[A-Z]{2,6}[α-ω]");

    private LookAlikes() {}

    public static boolean in(String text) {
        return STYLED.matcher(text).find()
                || SPACED_OUT.matcher(text).find()
                || WITH_DIGITS.matcher(text).results().count() >= 3
                || IN_DIGITS.matcher(text).results().count() >= 3
                || WORD.matcher(text).results().anyMatch(word -> posesAsLatin(word.group()));
    }

    /** With such words spelled as they read. */
    public static String unmasked(String text) {
        return WORD.matcher(text)
                .replaceAll(word ->
                        Matcher.quoteReplacement(posesAsLatin(word.group()) ? inLatin(word.group()) : word.group()));
    }

    /** A Russian word with one Latin letter is a slip of the keyboard, and has letters that pass for nothing. */
    private static boolean posesAsLatin(String word) {
        long foreign = word.chars().filter(LookAlikes::ofAnotherAlphabet).count();
        boolean allPass = inLatin(word).chars().noneMatch(LookAlikes::ofAnotherAlphabet);
        return foreign > 0
                && !SYMBOL.matcher(word).matches()
                && (allPass ? foreign * 3 <= word.length() * 2L : amidLatin(word));
    }

    /** Units and symbols such as `μsec` have their Greek letter at one end. */
    private static boolean amidLatin(String word) {
        return !ofAnotherAlphabet(word.codePointAt(0))
                && !ofAnotherAlphabet(word.codePointBefore(word.length()))
                && word.length() > 4;
    }

    private static boolean ofAnotherAlphabet(int letter) {
        return letter > 0x7F && ALPHABETS.contains(UnicodeScript.of(letter));
    }

    private static String inLatin(String word) {
        StringBuilder latin = new StringBuilder();
        for (int at = 0; at < word.length(); at++) {
            char letter = word.charAt(at);
            int index = FOREIGN.indexOf(letter);
            latin.append(index < 0 ? letter : LATIN.charAt(index));
        }
        return latin.toString();
    }
}
