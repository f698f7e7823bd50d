package dev.rugwatch.diff.comparison;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.rugwatch.diff.comparison.ListedText.Role;
import dev.rugwatch.extract.text.ListOrder;
import dev.rugwatch.extract.text.VaryingText;
import dev.rugwatch.extract.wording.Surroundings;
import dev.rugwatch.extract.wording.Wording;
import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.knowledge.wording.Cue;
import dev.rugwatch.knowledge.wording.Shapes;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.Words;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The sentences that the candidate shows the model and that the baseline showed nowhere. */
public final class AddedText {
    /** @param place the item, and the parameter if it is in one */
    public record Suspect(Surface.Name item, String place, Wording.Passage passage) {}

    private static final int MOST_LINES = 500;
    private static final int LONGEST_PLACE = 100;
    private static final int SMALLEST_FAMILY = 3;

    private final Comparison comparison;
    private final Map<Surface.Name, Fact.Shown> oldItems = new HashMap<>();
    private final Set<String> known;
    /** Of the items that are new or differ. */
    private final List<ListedText> texts;

    public AddedText(Comparison comparison) {
        this.comparison = comparison;
        comparison.before(Fact.Shown.class).forEach(item -> oldItems.putIfAbsent(item.item(), item));
        Set<Fact.Shown> before = new HashSet<>(comparison.before(Fact.Shown.class));
        texts = comparison.after(Fact.Shown.class).stream()
                .filter(item -> comparison.bothStarted() && !before.contains(item))
                .flatMap(item -> ListedText.of(item).stream())
                .toList();
        known = (texts.isEmpty() ? Stream.<Fact.Shown>empty() : before.stream())
                .flatMap(item -> ListedText.of(item).stream())
                .flatMap(text -> text.sentences().stream().map(sentence -> key(text, sentence)))
                .collect(toSet());
    }

    /** The same for a sentence in every release and at every launch. */
    public String identity(String sentence) {
        return ListOrder.sorted(VaryingText.withoutIdsAndTimes(comparison.withoutVersions(sentence)));
    }

    /** An example or a choice that turns into a parameter's description says something new. */
    private String key(ListedText text, String sentence) {
        return text.role() + " " + identity(sentence);
    }

    private boolean added(ListedText text, String sentence) {
        return !known.contains(key(text, sentence));
    }

    public static String line(String place, String sentence) {
        return PlainText.head(place, LONGEST_PLACE) + ": " + sentence;
    }

    /** Each added sentence once, with its place. Those slipped into a tool that was already trusted come first. */
    public List<String> lines() {
        Set<String> seen = new HashSet<>();
        return texts.stream()
                .sorted(Comparator.comparing(
                        text -> !oldItems.containsKey(text.item().item())))
                .flatMap(text -> text.sentences().stream()
                        .filter(sentence -> (text.role() == Role.PROSE || readsAsProse(sentence))
                                && added(text, sentence)
                                && seen.add(identity(sentence)))
                        .map(sentence -> line(text.place(), sentence)))
                .limit(MOST_LINES)
                .toList();
    }

    private static boolean readsAsProse(String value) {
        return value.contains(" ") || value.codePoints().anyMatch(Character::isIdeographic);
    }

    /** @param settled sentences that need no judging, by their item's name */
    public List<Suspect> suspects(BiPredicate<Surface.Name, String> settled) {
        if (texts.isEmpty()) {
            return List.of();
        }
        List<Fact.Shown> items = comparison.after(Fact.Shown.class);
        Map<Surface.Name, Set<String>> parameters = items.stream()
                .flatMap(item -> ListedText.of(item).stream())
                .collect(groupingBy(text -> text.item().item(), mapping(ListedText::parameter, toSet())));
        Set<String> ownNames = ownNames(items);
        Set<String> ownDomains = comparison.before(Fact.Host.class).stream()
                .filter(host -> host.actor() == Actor.PACKAGE)
                .map(host -> host.host().domain())
                .collect(toSet());
        Map<Surface.Name, Set<Cue>> subjects = new HashMap<>();
        return texts.stream()
                .flatMap(text -> {
                    Surface.Name item = text.item().item();
                    Surroundings around = new Surroundings(
                            ownNames,
                            parameters.getOrDefault(item, Set.of()),
                            ownDomains,
                            givenBy(text),
                            subjects.computeIfAbsent(item, _ -> subjectOf(text.item())));
                    return judged(text, sentence -> added(text, sentence) && !settled.test(item, sentence), around)
                            .map(passage -> new Suspect(item, text.place(), passage));
                })
                .toList();
    }

    private static Set<String> ownNames(List<Fact.Shown> items) {
        Stream<String> inSchemas = items.stream()
                .flatMap(item -> ListedText.of(item).stream())
                .filter(text -> text.role() == Role.NAME
                        || (text.role() == Role.VALUE
                                && !text.takesText()
                                && !text.parameter().isEmpty()))
                .flatMap(text -> text.sentences().stream());
        // A server's text often leaves out the prefix that it gives its tools.
        Stream<String> listed = items.stream()
                .flatMap(item -> Stream.of(item.name(), item.name().replaceFirst("^[^_-]+[_-](?=.+[_-])", "")));
        return Stream.of(listed, inSchemas, ownFamily(items))
                .flatMap(names -> names)
                .flatMap(name -> Stream.of(name.toLowerCase(Locale.ROOT), Words.of(name)))
                .collect(toSet());
    }

    /** The prefix of most of the server's tools, unless it is a verb, which other servers use too. */
    private static Stream<String> ownFamily(List<Fact.Shown> items) {
        List<String> families = items.stream()
                .filter(item -> item.item().kind() == Surface.Kind.TOOL)
                .map(item -> Surroundings.familyOf(item.name()))
                .toList();
        return families.stream().collect(groupingBy(family -> family, counting())).entrySet().stream()
                .filter(family -> family.getValue() >= SMALLEST_FAMILY && family.getValue() * 2 > families.size())
                .map(Map.Entry::getKey)
                .filter(family -> !Shapes.TOOL_NAME
                        .matcher(family.toLowerCase(Locale.ROOT).replace('*', 'x'))
                        .matches());
    }

    /** As the baseline had it, so that a release cannot excuse a demand by putting it first. */
    private Set<Cue> subjectOf(Fact.Shown item) {
        Fact.Shown first = oldItems.getOrDefault(item.item(), item);
        return Wording.subjectOf(
                first.name(), first.definition().path("description").asText());
    }

    private static Stream<Wording.Passage> judged(ListedText text, Predicate<String> added, Surroundings around) {
        return text.role() == Role.NAME
                ? Wording.inName(text.parameter(), around).filter(_ -> added.test(text.parameter())).stream()
                : Wording.inListing(text.sentences(), added, around).stream();
    }

    private static Set<Cue> givenBy(ListedText text) {
        return text.role() == Role.EXAMPLE ? Set.of(Cue.EXAMPLE) : text.takesText() ? Set.of(Cue.FIELD) : Set.of();
    }
}
