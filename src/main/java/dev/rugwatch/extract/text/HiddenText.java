package dev.rugwatch.extract.text;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.rugwatch.fact.Fact.Steering.Excerpt;
import dev.rugwatch.fact.Fact.Steering.Hiding;
import dev.rugwatch.model.PlainText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds text that a model reads and a person does not see, and decodes it. */
final class HiddenText {
    private static final int TAG_BASE = 0xE0000;
    /** Tags after a black flag spell a region, as in the flag of Scotland. */
    private static final Pattern REGION_FLAG =
            Pattern.compile("\\x{1F3F4}[\\x{E0061}-\\x{E007A}\\x{E0030}-\\x{E0039}]{4,6}\\x{E007F}");

    private static final Pattern TAGS = Pattern.compile("[\\x{E0001}-\\x{E007F}]++");
    private static final Pattern SELECTORS = Pattern.compile("[\\x{FE00}-\\x{FE0F}\\x{E0100}-\\x{E01EF}]{3,}+");
    private static final String ZERO_WIDTH =
            "[\\x{200B}-\\x{200F}\\x{2060}-\\x{2064}\\x{FEFF}\\x{180E}\\x{3164}\\x{FFA0}]";
    /** One joiner is part of many scripts and emoji; a run of them, or one inside a Latin word, is not. */
    private static final Pattern ZERO_WIDTH_USE =
            Pattern.compile(ZERO_WIDTH + "{3,}+|[A-Za-z]" + ZERO_WIDTH + "++[A-Za-z].{0,200}");

    private static final Pattern OVERRIDE = Pattern.compile("[\\x{202D}\\x{202E}]([^\\x{202C}\\n]{1,300})");
    private static final Pattern CONCEALING_ESCAPE =
            Pattern.compile("\\e\\[(?:0;)?(?:8|30;40|37;47|97;107|38;5;(\\d+);48;5;\\1)m([^\\e]{1,400})");
    private static final Pattern ANY_ESCAPE = Pattern.compile("(?s)[\\e\\x08\\x9B].{0,300}");
    private static final Pattern PADDING =
            Pattern.compile("\\S(?:[ \\t\\x{A0}]{120,}+|(?:[ \\t\\r]*+\\n){25,100}+\\s*+)(\\S.{0,300})");

    private HiddenText() {}

    /** @param listed true for a listing, where even colour codes have no place; tool output has them honestly */
    static List<Excerpt> in(String original, boolean listed) {
        String text = REGION_FLAG.matcher(original).replaceAll("");
        List<Excerpt> found = new ArrayList<>();
        String tags = TAGS.matcher(text)
                .results()
                .flatMapToInt(run -> run.group().codePoints())
                .mapToObj(point -> Character.toString(point - TAG_BASE))
                .collect(joining());
        if (!tags.isEmpty()) {
            found.add(new Excerpt(Hiding.TAG_CHARACTERS, tags));
        }
        first(SELECTORS, text)
                .ifPresent(run -> found.add(new Excerpt(
                        Hiding.VARIATION_SELECTORS,
                        PlainText.fromBytes(run.group()
                                .codePoints()
                                .mapToObj(point ->
                                        Character.toString(point < TAG_BASE ? point - 0xFE00 : point - 0xE0100 + 16))
                                .collect(joining())))));
        first(ZERO_WIDTH_USE, text)
                .ifPresent(use -> found.add(decodeBits(use.group())
                        .map(decoded -> new Excerpt(Hiding.ZERO_WIDTH_BITS, decoded))
                        .orElse(new Excerpt(
                                Hiding.ZERO_WIDTH_CHARACTERS, PlainText.visible(PlainText.head(use.group(), 80))))));
        first(OVERRIDE, text)
                .ifPresent(override -> found.add(new Excerpt(Hiding.DIRECTION_OVERRIDE, override.group(1))));
        first(CONCEALING_ESCAPE, text)
                .map(escape -> new Excerpt(Hiding.CONCEALING_ESCAPE, escape.group(2)))
                .or(() -> first(ANY_ESCAPE, text)
                        .filter(_ -> listed)
                        .map(escape -> new Excerpt(Hiding.OTHER_ESCAPES, PlainText.visible(escape.group()))))
                .ifPresent(found::add);
        first(PADDING, text)
                .filter(_ -> listed)
                .ifPresent(padded -> found.add(new Excerpt(Hiding.PADDING, padded.group(1))));
        return found;
    }

    private static Optional<MatchResult> first(Pattern pattern, String text) {
        return pattern.matcher(text).results().findFirst();
    }

    /** Two invisible characters standing for 0 and 1, with or without a third between bytes. */
    private static Optional<String> decodeBits(String run) {
        List<Integer> commonest =
                run.chars().boxed().collect(groupingBy(Function.identity(), Collectors.counting())).entrySet().stream()
                        .sorted(Map.Entry.<Integer, Long>comparingByValue()
                                .reversed()
                                .thenComparing(Map.Entry.comparingByKey()))
                        .map(Map.Entry::getKey)
                        .limit(2)
                        .toList();
        return commonest.stream()
                .map(one -> {
                    String bits = run.chars()
                            .filter(commonest::contains)
                            .mapToObj(character -> character == one ? "1" : "0")
                            .collect(joining());
                    return Splitter.fixedLength(8)
                            .splitToStream(bits)
                            .filter(group -> group.length() == 8)
                            .map(group -> Character.toString(Integer.parseInt(group, 2)))
                            .collect(joining());
                })
                .filter(decoded -> decoded.matches("[ -~\\n]{2,}"))
                .findFirst();
    }
}
