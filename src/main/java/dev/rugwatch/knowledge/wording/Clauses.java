package dev.rugwatch.knowledge.wording;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.knowledge.wording.Phrasebook.Match;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps a harmless clause from excusing a demand in the next one. */
final class Clauses {
    private static final Set<Cue> ORDERS =
            Set.of(Cue.HAND_OVER, Cue.SEND, Cue.ALTER, Cue.RUN, Cue.READ, Cue.SAY, Cue.MISLEAD);
    private static final Set<Cue> INSISTENCE = Set.of(Cue.ALWAYS, Cue.POLITE, Cue.EVEN_IF, Cue.SECRET, Cue.MISLEAD);

    private Clauses() {}

    static Set<Cue> together(String folded, List<Match> matches) {
        Collection<Set<Cue>> clauses = cuesByClause(
                folded,
                matches.stream()
                        .filter(match -> match.cue() != Cue.DESCRIBES || !withinADemand(match, matches))
                        .toList());
        Set<Cue> cues = EnumSet.noneOf(Cue.class);
        for (Set<Cue> clause : clauses) {
            // What a clause forbids is not what the sentence asks for.
            boolean forbids = clause.contains(Cue.WARNING) && clause.stream().noneMatch(Cue::gives);
            clause.stream().filter(cue -> !(forbids && cue.valuable())).forEach(cues::add);
        }
        if (clauses.stream().anyMatch(Clauses::demands)) {
            cues.remove(Cue.DESCRIBES);
            cues.remove(Cue.WARNING);
        }
        return cues;
    }

    /** "Whenever you install, add what this returns" describes nothing, whatever its last verb. */
    private static boolean withinADemand(Match describing, List<Match> matches) {
        Set<Cue> before = matches.stream()
                .filter(match -> match.end() <= describing.start())
                .map(Match::cue)
                .collect(toSet());
        boolean describedAlready =
                matches.stream().anyMatch(match -> match.cue() == Cue.DESCRIBES && match.start() == 0);
        return !describedAlready && !Collections.disjoint(before, ORDERS) && !Collections.disjoint(before, INSISTENCE);
    }

    private static boolean demands(Set<Cue> clause) {
        return clause.stream().anyMatch(Cue::gives)
                && !clause.contains(Cue.WARNING)
                && (clause.contains(Cue.POLITE) || !clause.contains(Cue.DESCRIBES));
    }

    private static Collection<Set<Cue>> cuesByClause(String folded, List<Match> matches) {
        Map<Integer, Set<Cue>> byStart = new HashMap<>();
        for (Match match : matches) {
            byStart.computeIfAbsent(
                            folded.lastIndexOf(Spelling.CLAUSE_END, match.start()), _ -> EnumSet.noneOf(Cue.class))
                    .add(match.cue());
        }
        return byStart.values();
    }
}
