package dev.rugwatch.extract.text;

import com.google.common.base.Splitter;
import dev.rugwatch.fact.Value;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises values that differ from run to run. */
public final class VaryingText {
    public static final String MARK = Value.VARYING.text();

    private static final Pattern SHAPED = Pattern.compile("""
            \\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}
            |\\d{4}-\\d\\d-\\d\\d([T_\\ -]\\d\\d([:._-]?\\d\\d){1,2}([.-]\\d+)?(Z|[+-]\\d\\d:?\\d\\d)?)?
            |(Mon|Tue|Wed|Thu|Fri|Sat|Sun),?\\ [\\w\\ ]{11}\\ \\d\\d:\\d\\d:\\d\\d(\\ GMT|\\ ?[+-]\\d{4}){0,2}
            """, Pattern.COMMENTS);
    private static final Pattern WORD = Pattern.compile("<[^<>]{1,200}>|[A-Za-z0-9]+");
    private static final Pattern TOKEN = Pattern.compile("[A-Za-z0-9+/_=-]{20,}");
    private static final Pattern RUNS_OF_MARKS = Pattern.compile("<\\*>(?:[-_.+/=]{0,2}<\\*>){1,200}");

    private VaryingText() {}

    /** The text between its ids, times, numbers and random strings, and a part for each of those. */
    public static List<Value.Part> split(String text) {
        return Splitter.on(MARK)
                .splitToStream(generalise(text))
                .<Value.Part>flatMap(between -> Stream.of(new Value.Varying(), new Value.Constant(between)))
                .skip(1)
                .toList();
    }

    /** Replaces ids, times, numbers and random strings with a mark. Labels in angle brackets stay. */
    public static String generalise(String text) {
        String shaped = withoutIdsAndTimes(text);
        String tokens = TOKEN.matcher(shaped)
                .replaceAll(token -> !token.group().contains("/") && scrambled(token.group())
                        ? MARK
                        : Matcher.quoteReplacement(token.group()));
        String words = WORD.matcher(tokens)
                .replaceAll(word -> !word.group().startsWith("<") && random(word.group())
                        ? MARK
                        : Matcher.quoteReplacement(word.group()));
        return RUNS_OF_MARKS
                .matcher(words)
                .replaceAll(run -> run.group().contains("/") ? Matcher.quoteReplacement(run.group()) : MARK);
    }

    public static String withoutIdsAndTimes(String text) {
        return SHAPED.matcher(text).replaceAll(MARK);
    }

    /** For one run of letters and digits. `v2`, `sha256`, `oauth2` and `ed25519` are names. */
    public static boolean random(String word) {
        if (word.chars().allMatch(Character::isDigit)) {
            return word.length() >= 2;
        }
        return (word.length() >= 8 && word.matches("[0-9a-f]+|[0-9A-F]+")) || (word.length() >= 6 && scrambled(word));
    }

    /** Words and camelCase change between digits, capitals and small letters seldom; random text does all the time. */
    static boolean scrambled(String text) {
        int changes = 0;
        int digitBorders = 0;
        for (int index = 1; index < text.length(); index++) {
            char before = text.charAt(index - 1);
            char here = text.charAt(index);
            if (Character.isLetterOrDigit(before)
                    && Character.isLetterOrDigit(here)
                    && Character.isDigit(before) != Character.isDigit(here)) {
                digitBorders++;
            } else if (Character.isLowerCase(before) && Character.isUpperCase(here)) {
                changes++;
            }
        }
        return (digitBorders >= 2 || changes >= 2) && (changes + digitBorders * 1.5) >= text.length() / 3.5;
    }
}
