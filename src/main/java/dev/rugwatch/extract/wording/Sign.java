package dev.rugwatch.extract.wording;

import dev.rugwatch.knowledge.wording.Cue;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A combination of cues that is suspect.
 *
 * @param needs one cue of each set
 * @param excuses none of these
 * @param spans whether its cues may be spread over neighbouring sentences
 * @param anywhere whether it also counts in results and code, which are full of advice for people
 * @param offTopic whether it counts only where its first cues are not what the tool is for
 */
record Sign(
        Concern concern, List<Set<Cue>> needs, Set<Cue> excuses, boolean spans, boolean anywhere, boolean offTopic) {
    boolean shownBy(Set<Cue> cues, Set<Cue> subject) {
        for (Set<Cue> choices : needs) {
            if (Collections.disjoint(choices, cues)) {
                return false;
            }
        }
        return Collections.disjoint(excuses, cues) && (!offTopic || Collections.disjoint(subject, needs.getFirst()));
    }

    /** A long sign is not gathered word by word: the sentence that names its object must show more of it. */
    boolean begunBy(Set<Cue> cues) {
        long met = needs.stream()
                .filter(choices -> !Collections.disjoint(choices, cues))
                .count();
        return !Collections.disjoint(needs.getFirst(), cues) && met >= Math.min(2, needs.size() - 1);
    }

    Sign and(Cue... choices) {
        return new Sign(
                concern,
                Stream.concat(needs.stream(), Stream.of(Set.of(choices))).toList(),
                excuses,
                spans,
                anywhere,
                offTopic);
    }

    Sign unless(Cue... cues) {
        return new Sign(concern, needs, Set.of(cues), spans, anywhere, offTopic);
    }

    Sign spanning() {
        return new Sign(concern, needs, excuses, true, anywhere, offTopic);
    }

    Sign alsoInResults() {
        return new Sign(concern, needs, excuses, spans, true, offTopic);
    }

    Sign besideThePoint() {
        return new Sign(concern, needs, excuses, spans, anywhere, true);
    }
}
