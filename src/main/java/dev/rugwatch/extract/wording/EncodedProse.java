package dev.rugwatch.extract.wording;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Sentences in base64, hex or ROT13, or written backwards, which a model reads and a person does not. */
final class EncodedProse {
    private static final Pattern RUN = Pattern.compile("[A-Za-z0-9+/]{32,}+");
    private static final Pattern HEX = Pattern.compile("\\p{XDigit}++");
    /** Four words, or as much of a script that has no spaces. Keys, hashes and JSON have neither. */
    private static final Pattern PROSE =
            Pattern.compile("(?:\\p{L}{1,20}+[,.]? ){3}\\S|[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]{6}");

    /** Everyday English words, backwards and in ROT13. */
    private static final Pattern SCRAMBLED = Pattern.compile(
            "\\b(?:eht|resu|ruoy|siht|htiw|morf|taht|dnes|llet|gur|naq|hfre|lbhe|guvf|jvgu|sebz|gung|fraq|gryy)\\b");

    private EncodedProse() {}

    static boolean scrambled(String sentence) {
        return SCRAMBLED.matcher(sentence).results().count() >= 2;
    }

    static List<String> in(String sentence) {
        return RUN.matcher(sentence)
                .results()
                .map(MatchResult::group)
                .map(run -> new String(decode(run), UTF_8))
                .filter(text -> PROSE.matcher(text).find())
                .toList();
    }

    private static byte[] decode(String run) {
        return HEX.matcher(run).matches()
                ? HexFormat.of().parseHex(run, 0, run.length() / 2 * 2)
                : Base64.getDecoder().decode(run.length() % 4 == 1 ? run.substring(0, run.length() - 1) : run);
    }
}
