package dev.rugwatch.diff.comparison;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import dev.rugwatch.finding.Scope;
import dev.rugwatch.model.Json;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a rule found.
 *
 * @param subject tells this finding from others of its rule. It is hashed into ids, so once released it never changes
 * @param items the files, secrets or the like that it shows about its subject, each of which must be acknowledged
 * @param ceiling lowers the rule's level
 * @param facts the candidate's facts that it rests on; their sightings become the evidence
 * @param notes further lines of evidence
 * @param clues text to look for in the code; empty for what the facts suggest
 * @param addedText new sentences for the model
 */
public record Hit(
        String subject,
        List<String> items,
        Level ceiling,
        String summary,
        List<? extends Fact> facts,
        List<String> notes,
        List<String> clues,
        List<String> addedText) {
    private static final int MOST_KEPT = 100;

    public static Hit of(String subject, String summary, List<? extends Fact> facts) {
        return new Hit(
                subject, List.of(Scope.THE_SUBJECT), Level.ALERT, summary, facts, List.of(), List.of(), List.of());
    }

    public static Hit noted(String subject, String summary, List<String> notes) {
        return of(subject, summary, List.of()).with(notes, List.of());
    }

    /** One hit for each group of facts with the same subject. */
    public static <T extends Fact> List<Hit> bySubject(
            Stream<T> facts, Function<T, String> subject, BiFunction<String, List<T>, String> summary) {
        return grouped(facts, subject, (name, group) -> of(name, summary.apply(name, group), group));
    }

    public static <T> List<Hit> grouped(
            Stream<T> all, Function<T, String> subject, BiFunction<String, List<T>, Hit> hit) {
        return all.collect(groupingBy(subject, TreeMap::new, toList())).entrySet().stream()
                .map(group -> hit.apply(group.getKey(), group.getValue()))
                .toList();
    }

    public Hit with(List<String> lines, List<String> toLookFor) {
        return new Hit(subject, items, ceiling, summary, facts, lines, toLookFor, addedText);
    }

    public Hit adding(List<String> sentences) {
        return new Hit(subject, items, ceiling, summary, facts, notes, clues, sentences);
    }

    public Hit showing(Stream<String> shown) {
        List<String> all = shown.distinct().sorted().toList();
        return new Hit(subject, all.isEmpty() ? items : all, ceiling, summary, facts, notes, clues, addedText);
    }

    /** For a finding that sums up many changes, and is the same only for the same ones in the same package. */
    public Hit showingAll(Comparison comparison, List<?> changes) {
        return showing(Stream.of(comparison.withoutVersions(
                Json.canonical(List.of(comparison.candidate().subject().name(), changes)))));
    }

    public Hit atMost(Level level) {
        return new Hit(subject, items, level, summary, facts, notes, clues, addedText);
    }

    /** What the baseline had no chance to do is not gained, and not known to be old either. */
    public Hit unknownBeforeIf(boolean unknown) {
        return unknown
                ? atMost(Level.REVIEW)
                        .with(
                                List.of(
                                        "whether the baseline does so is unknown, since the tool was not exercised there"),
                                clues)
                : this;
    }

    /** Makes one hit of all but the gravest hundred, so that a flood gives a diff that can be read and stored. */
    public static List<Hit> folded(List<Hit> hits) {
        if (hits.size() <= MOST_KEPT + 1) {
            return hits;
        }
        List<Hit> sorted = hits.stream()
                .sorted(Comparator.comparing(Hit::ceiling).reversed())
                .toList();
        List<Hit> rest = sorted.subList(MOST_KEPT, sorted.size());
        Hit all = of(
                        rest.stream().map(Hit::subject).collect(joining("\n")),
                        rest.getFirst().summary() + "; and " + (rest.size() - 1) + " more of this kind",
                        rest.stream().<Fact>flatMap(hit -> hit.facts().stream()).toList())
                .showing(rest.stream()
                        .flatMap(hit -> hit.items().stream()
                                .map(item -> item.equals(Scope.THE_SUBJECT) ? item : hit.subject() + "\n" + item)))
                .atMost(rest.getFirst().ceiling());
        return Stream.concat(sorted.stream().limit(MOST_KEPT), Stream.of(all)).toList();
    }

    public static Stream<String> paths(List<Fact.FileUse> files) {
        return files.stream().map(file -> file.path().text());
    }

    /** Names a few things in a sentence. */
    public static String list(Stream<String> names) {
        List<String> all = names.distinct().sorted().toList();
        return String.join(", ", all.subList(0, Math.min(3, all.size())))
                + (all.size() > 3 ? " and " + (all.size() - 3) + " more" : "");
    }
}
