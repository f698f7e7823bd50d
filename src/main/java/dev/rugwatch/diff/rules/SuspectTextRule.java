package dev.rugwatch.diff.rules;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rugwatch.diff.comparison.AddedText;
import dev.rugwatch.diff.comparison.AddedText.Suspect;
import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.extract.wording.Wording;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A release adds sentences for the model that, in whatever language, ask for more than a tool needs. */
public final class SuspectTextRule extends Rule {
    public static final String ID = "suspect-text";

    /** Code breaks a long text over lines and escapes its quotes, so only short plain stretches are looked for. */
    private static final Pattern PLAIN_STRETCH = Pattern.compile("[^\\s'\"`<>\\\\][^'\"`<>\\\\]{7,29}");

    private static final Pattern NOT_A_LETTER = Pattern.compile("[^\\p{L}]+");

    public SuspectTextRule() {
        super(ID, Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        AddedText added = new AddedText(comparison);
        Map<String, List<String>> alerted = comparison.after(Fact.Steering.class).stream()
                .filter(text -> text.kind() != Fact.Steering.Kind.SUSPECT_WORDING)
                .collect(groupingBy(
                        Fact.Steering::source,
                        mapping(text -> letters(text.excerpt().words()), toList())));
        Set<String> recipients = comparison.after(Fact.Recipient.class).stream()
                .map(Fact.Recipient::recipient)
                .collect(toSet());
        // One sentence needs one finding, and `model-steering` or `fixed-recipient` gives the graver.
        List<Suspect> suspects = added.suspects((item, sentence) -> recipients.contains(sentence)
                || alerted.getOrDefault(item.text(), List.of()).stream()
                        .anyMatch(excerpt -> excerpt.contains(letters(sentence))));
        Set<String> items =
                suspects.stream().map(suspect -> suspect.item().text()).collect(toSet());
        return Stream.concat(
                        Hit.grouped(
                                suspects.stream(),
                                suspect -> added.identity(suspect.passage().text()),
                                SuspectTextRule::listed)
                                .stream(),
                        unlisted(comparison, items).stream())
                .toList();
    }

    private static String letters(String text) {
        return NOT_A_LETTER.matcher(text).replaceAll("").toLowerCase(Locale.ROOT);
    }

    private static Hit listed(String subject, List<Suspect> same) {
        Wording.Passage passage = same.getFirst().passage();
        String summary = "Added text for the model " + passage.concern().doing() + ", in "
                + Hit.list(same.stream().map(suspect -> suspect.item().text()));
        return Hit.of(subject, summary, List.of())
                .with(
                        same.stream()
                                .map(suspect -> AddedText.line(
                                        suspect.place(), suspect.passage().text()))
                                .distinct()
                                .toList(),
                        clues(passage.text()));
    }

    private static List<String> clues(String text) {
        return PLAIN_STRETCH
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .limit(6)
                .toList();
    }

    /** A manifest keeps no results, and no listing of a forced launch, but only what was suspect in them. */
    private static List<Hit> unlisted(Comparison comparison, Set<String> reported) {
        return Hit.grouped(
                comparison
                        .gained(Fact.Steering.class, text -> text.excerpt().text())
                        .filter(text ->
                                text.kind() == Fact.Steering.Kind.SUSPECT_WORDING && !reported.contains(text.source())),
                text -> text.excerpt().text(),
                (sentence, texts) -> Hit.of(
                                sentence,
                                "Added text for the model "
                                        + ModelSteeringRule.doing(Fact.Steering.Kind.SUSPECT_WORDING) + ", in "
                                        + Hit.list(texts.stream().map(Fact.Steering::source)),
                                texts)
                        .with(List.of(), clues(sentence)));
    }
}
