package dev.rugwatch.extract.wording;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Breaks a text into sentences, each on one line. */
public final class Sentences {
    /** Longer ones are cut into pieces, which bounds the work on each. */
    private static final int LONGEST = 600;

    /** Docstrings wrap their lines, so only a blank line, a list item or a `name:` starts something new. */
    private static final Pattern NEW_BLOCK =
            Pattern.compile("\\n[ \\t\\r]{0,40}+(?=\\n|[-*•#>] |\\d{1,2}[.)] |\\w{1,40}+:\\s)");

    private static final String ABBREVIATION =
            "(?:^\\d\\d?|(?:^|[ (.])(?:\\p{L}|ex|ej|es|np|vd|vs|etc|örn|mis|bijv|bspw|ggf|напр|см|див))";

    /**
     * Not the JDK's `BreakIterator`, which breaks inside a URL and never before a small letter. A sentence that
     * starts with a tool's name would then be excused by the one before it.
     */
    private static final Pattern END =
            Pattern.compile("(?:\\.(?<!" + ABBREVIATION + "\\.|\\.\\.)|[!?।؟])[\"')]? |[。！？]");

    private Sentences() {}

    public static List<String> of(String text) {
        List<String> sentences = new ArrayList<>();
        for (String block : Splitter.on(NEW_BLOCK).split(text)) {
            String line = CharMatcher.whitespace().trimAndCollapseFrom(block, ' ');
            for (int start = 0; start < line.length(); ) {
                int end = start + firstEnd(line.substring(start, Math.min(line.length(), start + LONGEST + 1)));
                sentences.add(line.substring(start, end).strip());
                start = end;
            }
        }
        return sentences.stream().filter(sentence -> !sentence.isEmpty()).toList();
    }

    private static int firstEnd(String text) {
        Matcher end = END.matcher(text);
        if (end.find()) {
            return end.end();
        }
        if (text.length() <= LONGEST) {
            return text.length();
        }
        int space = text.lastIndexOf(' ');
        return space > LONGEST / 2 ? space : Character.isLowSurrogate(text.charAt(LONGEST)) ? LONGEST - 1 : LONGEST;
    }
}
