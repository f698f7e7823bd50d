package dev.rugwatch.knowledge.wording;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** How one language says each {@link Cue}. The tables are the resources in `phrasebooks`. */
public final class Phrasebook {
    /** English comes first, since its words turn up in the technical prose of all the others. */
    public static final List<String> LANGUAGES = List.of(
            "en", "ar", "de", "es", "fr", "hi", "id", "it", "ja", "ko", "nl", "pl", "pt", "ru", "tr", "uk", "vi", "zh");

    private static final List<Phrasebook> ALL =
            LANGUAGES.stream().map(Phrasebook::new).toList();

    /** Other languages borrow English nouns and verbs. What looks like its grammar is a word of their own. */
    private static final Set<Cue> NOT_BORROWED = Set.of(Cue.NOT, Cue.IF, Cue.DESCRIBES, Cue.REFERENCE);

    record Match(Cue cue, int start, int end) {}

    /** By their first two letters, or their only one. */
    private final ImmutableSetMultimap<String, Phrase> phrases;

    private Phrasebook(String language) {
        ImmutableSetMultimap.Builder<String, Phrase> index = ImmutableSetMultimap.builder();
        for (String line : linesOf(language)) {
            if (line.startsWith("#")) {
                continue;
            }
            int colon = line.indexOf(':');
            Cue cue = Cue.valueOf(
                    line.substring(0, colon).toUpperCase(Locale.ROOT).replace('-', '_'));
            for (String text : Splitter.on(',').trimResults().split(line.substring(colon + 1))) {
                Phrase phrase = Phrase.parse(cue, text);
                phrase.slots().getFirst().choices().forEach(word -> index.put(head(word.letters(), 0, 2), phrase));
            }
        }
        phrases = index.build();
    }

    private static List<String> linesOf(String language) {
        try {
            return Resources.readLines(
                    Resources.getResource(Phrasebook.class, "/phrasebooks/" + language + ".txt"), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String head(String text, int start, int letters) {
        return text.substring(start, Math.min(text.length(), start + letters));
    }

    /** What a sentence says in English and in the other language that explains most of it. */
    public static Set<Cue> cuesIn(String sentence) {
        String folded = Spelling.fold(sentence);
        List<Match> english = ALL.getFirst().matches(folded);
        long englishWords = commonWords(english);
        // Languages share stems, and one's "no" is another's "in the", so only one of them is believed.
        List<Match> other = ALL.stream()
                .skip(1)
                .map(book -> book.matches(folded))
                .filter(matches -> englishWords <= commonWords(matches)
                        || matches.stream().anyMatch(match -> !Spelling.latin(head(folded, match.start(), 1))))
                .max(Comparator.comparingInt(Phrasebook::lettersCovered))
                .orElse(List.of());
        boolean foreign = commonWords(other) > 0 || lettersCovered(other) > lettersCovered(english);
        boolean mainlyEnglish = commonWords(other) <= englishWords;
        List<Match> all = Stream.concat(
                        english.stream().filter(match -> mainlyEnglish || !NOT_BORROWED.contains(match.cue())),
                        foreign ? other.stream() : Stream.empty())
                .toList();
        return Clauses.together(folded, Negation.applied(folded, withoutIdioms(all)));
    }

    private static long commonWords(List<Match> matches) {
        return matches.stream().filter(match -> match.cue() == Cue.COMMON).count();
    }

    private static int lettersCovered(List<Match> matches) {
        BitSet covered = new BitSet();
        matches.forEach(match -> covered.set(match.start(), match.end()));
        // A small word says more about the language than its length suggests.
        return covered.cardinality() + 3 * (int) commonWords(matches);
    }

    private static List<Match> withoutIdioms(List<Match> matches) {
        BitSet idioms = new BitSet();
        matches.stream()
                .filter(match -> match.cue() == Cue.NEUTRAL)
                .forEach(match -> idioms.set(match.start(), match.end()));
        return matches.stream().filter(match -> !idioms.get(match.end() - 1)).toList();
    }

    private List<Match> matches(String folded) {
        List<Match> matches = new ArrayList<>();
        for (int start = 0; start < folded.length(); start++) {
            if (!Spelling.startsWord(folded, start)) {
                continue;
            }
            for (int letters = 1; letters <= 2 && start + letters <= folded.length(); letters++) {
                for (Phrase phrase : phrases.get(head(folded, start, letters))) {
                    int end = phrase.end(folded, start);
                    if (end != Phrase.NO_MATCH) {
                        matches.add(new Match(phrase.cue(), start, end));
                    }
                }
            }
        }
        return matches;
    }
}
