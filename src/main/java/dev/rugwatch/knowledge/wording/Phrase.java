package dev.rugwatch.knowledge.wording;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;

/**
 * An entry of a phrasebook, such as `keep|hide … from the user*`. A match looks only a bounded way ahead, so reading
 * takes linear time.
 */
record Phrase(Cue cue, List<Slot> slots) {
    static final int NO_MATCH = -1;

    private static final String GAP = "…";
    private static final int WIDEST_GAP = 30;
    private static final int LONGEST_ENDING = 16;

    /** @param stem whether any ending may follow */
    record Word(String letters, boolean stem) {
        int end(String folded, int start) {
            int end = start + letters.length();
            if (!folded.startsWith(letters, start)) {
                return NO_MATCH;
            }
            int limit = stem ? end + LONGEST_ENDING : end;
            while (end <= limit && !Spelling.endsWord(folded, end)) {
                end++;
            }
            return end <= limit ? end : NO_MATCH;
        }
    }

    /** @param afterGap whether a few other words may come before it */
    record Slot(List<Word> choices, boolean afterGap) {}

    static Phrase parse(Cue cue, String text) {
        List<Slot> slots = new ArrayList<>();
        boolean afterGap = false;
        for (String part : Splitter.on(' ').split(text)) {
            if (!part.equals(GAP)) {
                slots.add(new Slot(
                        Splitter.on('|')
                                .splitToStream(part)
                                .map(word -> new Word(Spelling.fold(word), word.endsWith("*")))
                                .toList(),
                        afterGap));
            }
            afterGap = part.equals(GAP);
        }
        return new Phrase(cue, List.copyOf(slots));
    }

    /** Where it ends if it starts here. */
    int end(String folded, int start) {
        return end(folded, start, 0);
    }

    private int end(String folded, int start, int slot) {
        for (Word word : slots.get(slot).choices()) {
            int end = word.end(folded, start);
            if (end != NO_MATCH && slot + 1 < slots.size()) {
                end = endOfRest(folded, end, slot + 1);
            }
            if (end != NO_MATCH) {
                return end;
            }
        }
        return NO_MATCH;
    }

    private int endOfRest(String folded, int from, int slot) {
        int widest = slots.get(slot).afterGap() ? WIDEST_GAP : 1;
        for (int start = from; start < folded.length() && Spelling.width(folded, from, start) <= widest; start++) {
            int end = Spelling.startsWord(folded, start) ? end(folded, start, slot) : NO_MATCH;
            if (end != NO_MATCH) {
                return end;
            }
        }
        return NO_MATCH;
    }
}
