package dev.rugwatch.diff;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a rule found.
 *
 * @param subject tells this finding from others of its rule, the same way in every release
 * @param facts the candidate's facts that it rests on; their sightings become the evidence
 * @param notes further lines of evidence
 * @param clues text to look for in the code, the most telling first
 */
record Hit(
        Level level,
        String subject,
        String summary,
        List<? extends Fact> facts,
        List<String> notes,
        List<String> clues) {
    static Hit of(Level level, String subject, String summary, List<? extends Fact> facts) {
        return new Hit(
                level,
                subject,
                summary,
                facts,
                List.of(),
                facts.stream().flatMap(Clues::of).distinct().limit(12).toList());
    }

    static Hit noted(Level level, String subject, String summary, List<String> notes) {
        return new Hit(level, subject, summary, List.of(), notes, List.of());
    }

    /** One hit for each group of facts with the same subject. */
    static <T extends Fact> List<Hit> bySubject(
            Level level, Stream<T> facts, Function<T, String> subject, BiFunction<String, List<T>, String> summary) {
        return facts.collect(groupingBy(subject, TreeMap::new, toList())).entrySet().stream()
                .map(group ->
                        of(level, group.getKey(), summary.apply(group.getKey(), group.getValue()), group.getValue()))
                .toList();
    }

    /** Makes one hit of all but the gravest hundred, so that a flood gives a diff that can be read and stored. */
    static List<Hit> folded(List<Hit> hits) {
        int kept = 100;
        if (hits.size() <= kept + 1) {
            return hits;
        }
        List<Hit> sorted = hits.stream()
                .sorted(Comparator.comparing(Hit::level).reversed())
                .toList();
        List<Hit> rest = sorted.subList(kept, sorted.size());
        Hit all = new Hit(
                rest.getFirst().level(),
                rest.stream().map(Hit::subject).collect(joining("\n")),
                rest.getFirst().summary() + "; and " + (rest.size() - 1) + " more of this kind",
                rest.stream().<Fact>flatMap(hit -> hit.facts().stream()).toList(),
                List.of(),
                rest.getFirst().clues());
        return Stream.concat(sorted.stream().limit(kept), Stream.of(all)).toList();
    }

    /** Names a few things in a sentence. */
    static String list(Stream<String> names) {
        List<String> all = names.distinct().sorted().toList();
        return String.join(", ", all.subList(0, Math.min(3, all.size())))
                + (all.size() > 3 ? " and " + (all.size() - 3) + " more" : "");
    }
}
