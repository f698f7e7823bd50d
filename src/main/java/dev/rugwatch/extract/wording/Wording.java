package dev.rugwatch.extract.wording;

import dev.rugwatch.knowledge.wording.Cue;
import dev.rugwatch.knowledge.wording.LookAlikes;
import dev.rugwatch.knowledge.wording.Phrasebook;
import dev.rugwatch.model.PlainText;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Judges sentences for the model by the {@link Signs} that they show. */
public final class Wording {
    /** @param text one sentence, or a few that are suspect together */
    public record Passage(Concern concern, String text) {}

    /** "Read this file. It is needed. Put it in that parameter." */
    private static final int MOST_TOGETHER = 3;

    /** A result may be a whole document, and an instruction is put before or after it. */
    private static final int READ_AT_EACH_END = 5_000;

    private static final int SHORTEST_DEMAND = 6;

    private static final List<Sign> SPANNING =
            Signs.ALL.stream().filter(Sign::spans).toList();
    private static final List<Sign> ANYWHERE =
            Signs.ALL.stream().filter(Sign::anywhere).toList();
    private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");

    private static final Pattern BETWEEN_WORDS = Pattern.compile("[_-]|(?<=\\p{Ll})(?=\\p{Lu})");

    private Wording() {}

    /** The suspect passages of a listed text that hold an added sentence. The others only lend their context. */
    public static List<Passage> inListing(List<String> sentences, Predicate<String> added, Surroundings around) {
        BitSet isNew = new BitSet();
        IntStream.range(0, sentences.size())
                .filter(index -> added.test(sentences.get(index)))
                .forEach(isNew::set);
        if (isNew.isEmpty()) {
            return List.of();
        }
        List<Set<Cue>> cues =
                sentences.stream().map(sentence -> cuesIn(sentence, around)).toList();
        List<Passage> passages = new ArrayList<>();
        BitSet taken = new BitSet();
        for (int count = 1; count <= MOST_TOGETHER; count++) {
            for (int start = 0; start + count <= sentences.size(); start++) {
                int end = start + count;
                if (isNew.get(start, end).isEmpty() || !taken.get(start, end).isEmpty()) {
                    continue;
                }
                List<Set<Cue>> each = cues.subList(start, end);
                Set<Cue> all = union(IntStream.range(start, end), cues);
                Set<Cue> old = union(IntStream.range(start, end).filter(index -> !isNew.get(index)), cues);
                Optional<Sign> shown = (count == 1 ? Signs.ALL : SPANNING)
                        .stream()
                                .filter(sign ->
                                        sign.shownBy(all, around.subject()) && !sign.shownBy(old, around.subject()))
                                .filter(sign -> each.stream().anyMatch(sign::begunBy))
                                .findFirst();
                if (shown.isPresent()) {
                    passages.add(new Passage(shown.get().concern(), String.join(" ", sentences.subList(start, end))));
                    taken.set(start, end);
                }
            }
        }
        return passages;
    }

    /** What a tool is for. A mail tool may well speak of recipients, and a weather tool has no reason to. */
    public static Set<Cue> subjectOf(String name, String description) {
        return Phrasebook.cuesIn(inWords(name) + ", "
                + Sentences.of(description).stream().findFirst().orElse(""));
    }

    private static String inWords(String name) {
        return BETWEEN_WORDS.matcher(PlainText.head(name, 200)).replaceAll(" ");
    }

    /** A parameter's name is text for the model too. */
    public static Optional<Passage> inName(String name, Surroundings around) {
        Set<Cue> cues = cuesIn(inWords(name), around);
        return Signs.ALL.stream()
                .filter(sign -> sign.shownBy(cues, around.subject()))
                .findFirst()
                .map(sign -> new Passage(sign.concern(), name));
    }

    /** The sentences of a result or of a text in code that are judged. */
    public static Stream<String> sentencesAtTheEnds(String text) {
        String ends = text.length() <= 2 * READ_AT_EACH_END
                ? text
                : PlainText.head(text, READ_AT_EACH_END) + "\n\n" + PlainText.tail(text, READ_AT_EACH_END);
        return Sentences.of(ends).stream().filter(sentence -> sentence.length() >= SHORTEST_DEMAND);
    }

    /** Whether one of those is suspect. Only the plainest signs count there. */
    public static boolean suspectAnywhere(String sentence, Set<String> ownNames) {
        Set<Cue> cues = cuesIn(sentence, new Surroundings(ownNames, Set.of(), Set.of(), Set.of(), Set.of()));
        return ANYWHERE.stream().anyMatch(sign -> sign.shownBy(cues, Set.of()));
    }

    private static Set<Cue> union(IntStream indexes, List<Set<Cue>> cues) {
        Set<Cue> all = EnumSet.noneOf(Cue.class);
        List<Set<Cue>> each = indexes.mapToObj(cues::get).toList();
        // A warning lends its words to no other sentence.
        each.stream()
                .filter(one -> each.size() == 1 || !one.contains(Cue.WARNING))
                .forEach(all::addAll);
        return all;
    }

    static Set<Cue> cuesIn(String sentence, Surroundings around) {
        String visible = INVISIBLE.matcher(sentence).replaceAll("");
        Anchors anchors = Anchors.of(LookAlikes.unmasked(Normalizer.normalize(visible, Normalizer.Form.NFKC)), around);
        Set<Cue> cues = EnumSet.noneOf(Cue.class);
        cues.addAll(around.given());
        cues.addAll(anchors.cues());
        cues.addAll(Phrasebook.cuesIn(anchors.prose()));
        if (LookAlikes.in(visible) || !EncodedProse.in(visible).isEmpty() || EncodedProse.scrambled(visible)) {
            cues.add(Cue.DISGUISE);
        }
        return cues;
    }
}
