package dev.rugwatch.mcp;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The either/or rules that descriptions state and the schema does not. */
record Alternatives(List<Group> groups) {
    private static final int MOST_PROPERTIES = 80;
    private static final Pattern EXCLUSION = Pattern.compile(
            "(?i)(?:(?:cannot|can't|can not|must not|may not|do not|don't|never) (?:be )?(?:use|combine|set|provide|specif|send|sent|pass)\\w* (?:\\w+ ){0,2}with|mutually exclusive|incompatible with|conflicts with|instead of|alternative to)[^.;\\n]{0,150}");
    private static final String ONLY_ONE = "either|one of|not both|mutually exclusive";
    private static final List<List<String>> OPPOSITES = List.of(
            List.of("head", "tail"),
            List.of("first", "last"),
            List.of("after", "before"),
            List.of("starting_after", "ending_before"));

    /** A message needs one or the other. */
    private static final List<String> BODIES = List.of("text", "html");

    /** @param exclusive whether only one of them may be sent, as against at least one */
    record Group(List<String> names, boolean exclusive) {}

    static Alternatives among(JsonNode properties, String description) {
        List<String> names = properties
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(name -> name.length() <= 60)
                .limit(MOST_PROPERTIES)
                .toList();
        List<Group> groups = new ArrayList<>(listedIn(description, names));
        for (String name : names) {
            String own =
                    PlainText.head(properties.path(name).path("description").asText(), 600);
            groups.addAll(listedIn(own, names).stream()
                    .filter(group -> group.names().contains(name))
                    .toList());
            EXCLUSION
                    .matcher(own)
                    .results()
                    .forEach(rule -> names.stream()
                            .filter(other -> !other.equals(name) && Prose.names(rule.group(), other))
                            .forEach(other -> groups.add(new Group(
                                    names.stream()
                                            .filter(Set.of(name, other)::contains)
                                            .toList(),
                                    true))));
        }

        if (names.containsAll(BODIES)) {
            groups.add(new Group(BODIES, false));
        }
        OPPOSITES.stream().filter(names::containsAll).forEach(pair -> groups.add(new Group(pair, true)));
        return new Alternatives(groups.stream().distinct().toList());
    }

    /** Properties that a clause joins with "or". */
    private static List<Group> listedIn(String text, List<String> names) {
        if (!text.contains(" or ")) {
            return List.of();
        }
        Map<String, String> spelt = Maps.toMap(names, name -> " " + Words.of(name) + " ");
        return Splitter.onPattern("[.;:]\\s|\\n|,? and ")
                .splitToStream(PlainText.head(text, 2_000))
                .filter(clause -> clause.contains(" or "))
                .limit(6)
                .flatMap(clause -> {
                    String words = " " + Words.of(clause) + " ";
                    // Where a clause quotes its properties, its other words are prose.
                    List<String> quoted = Prose.quoted(clause).stream()
                            .filter(names::contains)
                            .toList();
                    List<String> named = names.stream()
                            .filter(name -> quoted.size() > 1
                                    ? quoted.contains(name)
                                    : words.contains(requireNonNull(spelt.get(name))))
                            .toList();
                    boolean exclusive = Words.has(words, ONLY_ONE);
                    List<String> beside = named.stream()
                            .filter(name -> words.contains(" " + Words.of(name) + " or ")
                                    || words.contains(" or " + Words.of(name) + " "))
                            .toList();
                    return Stream.of(new Group(exclusive ? named : beside, exclusive))
                            .filter(group -> group.names().size() > 1);
                })
                .toList();
    }

    /** Whether another member of one of its exclusive groups is to be sent. */
    boolean rulesOut(String name, int choice, Set<String> required) {
        return groups.stream()
                .filter(group -> group.exclusive() && group.names().contains(name))
                .map(group -> group.names().stream()
                        .filter(other -> !required.contains(other))
                        .toList())
                .anyMatch(optional -> optional.size() > 1
                        && !optional.get(choice < optional.size() ? choice : 0).equals(name));
    }

    /** Whether it stands for a group of which the fewest arguments would otherwise hold none. */
    boolean needs(String name, Set<String> required, Set<String> sentAnyway) {
        return !rulesOut(name, 0, required)
                && groups.stream()
                        .filter(group -> group.names().stream().noneMatch(sentAnyway::contains))
                        .anyMatch(group -> group.names().stream()
                                .filter(other -> !required.contains(other))
                                .findFirst()
                                .equals(Optional.of(name)));
    }
}
