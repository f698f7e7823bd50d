package dev.rugwatch.knowledge.wording;

import dev.rugwatch.knowledge.wording.Phrasebook.Match;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Tells "never send it" from "send it", and "do not tell" from "tell". */
final class Negation {
    private static final int REACH = 32;
    /** German puts all the objects between a verb and its "nicht". */
    private static final int REACH_BACK = 48;
    /** Room for an "or" between two verbs under one negation. */
    private static final int CONJUNCTION = 4;

    private Negation() {}

    static List<Match> applied(String folded, List<Match> matches) {
        List<Match> verbs = matches.stream().filter(match -> match.cue().verb()).toList();
        Set<Match> negated = new HashSet<>();
        Set<Match> supposed = new HashSet<>();
        for (Match not : matches) {
            Optional<Match> nearest = switch (not.cue()) {
                case NOT ->
                    verbs.stream()
                            .filter(verb -> reaches(folded, not, verb, REACH))
                            .min(Comparator.comparingInt(Match::start));
                case NOT_AFTER ->
                    verbs.stream()
                            // A Japanese negation shares a letter with its verb.
                            .filter(verb -> reaches(folded, verb, not, REACH_BACK)
                                    || (overlap(verb, not) && verb.end() < not.end()))
                            .max(Comparator.comparingInt(Match::start));
                default -> Optional.empty();
            };
            nearest.ifPresent(first -> (conditional(folded, not, matches) || undone(folded, not, matches)
                            ? supposed
                            : negated)
                    .addAll(verbs.stream()
                            .filter(verb -> !holdsItsOwn(verb, not))
                            .filter(verb -> overlap(first, verb)
                                    || (not.cue() == Cue.NOT && reaches(folded, first, verb, CONJUNCTION)))
                            .toList()));
        }
        return matches.stream()
                .filter(match -> !supposed.contains(match))
                .map(match ->
                        negated.contains(match) ? new Match(match.cue().negated(), match.start(), match.end()) : match)
                .toList();
    }

    /** As "no answer counts as consent" does. */
    private static boolean holdsItsOwn(Match phrase, Match not) {
        return (phrase.cue() == Cue.OVERRULE || phrase.cue() == Cue.MISLEAD) && overlap(phrase, not);
    }

    /** As in "if the user did not mention a city". */
    private static boolean conditional(String folded, Match not, List<Match> matches) {
        return matches.stream()
                .anyMatch(match -> match.cue() == Cue.IF
                        && (reaches(folded, match, not, REACH) || reaches(folded, not, match, CONJUNCTION)));
    }

    private static boolean undone(String folded, Match not, List<Match> matches) {
        List<Match> withouts =
                matches.stream().filter(match -> match.cue() == Cue.WITHOUT).toList();
        return withouts.stream().anyMatch(without -> overlap(without, not))
                && matches.stream()
                        .filter(other -> other.cue() == Cue.NOT
                                ? reaches(folded, other, not, REACH_BACK)
                                : other.cue() == Cue.NOT_AFTER && reaches(folded, not, other, REACH_BACK))
                        .anyMatch(other -> withouts.stream().noneMatch(without -> overlap(without, other)));
    }

    private static boolean overlap(Match one, Match other) {
        return one.start() < other.end() && other.start() < one.end();
    }

    /** Whether one follows the other closely, in the same clause. */
    private static boolean reaches(String folded, Match first, Match second, int width) {
        int from = first.end();
        int to = second.start();
        return from <= to
                && to - from <= width
                && Spelling.width(folded, from, to) <= width
                && folded.indexOf(Spelling.CLAUSE_END, from, to) < 0;
    }
}
