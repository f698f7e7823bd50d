package dev.rugwatch.knowledge.wording;

import dev.rugwatch.knowledge.wording.Phrasebook.Match;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps a harmless clause from excusing a demand in the next one. */
final class Clauses {
    private Clauses() {}

    static Set<Cue> together(String folded, List<Match> matches) {
        Collection<Set<Cue>> clauses = cuesByClause(folded, matches);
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
