package dev.rugwatch.diff;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Something that the baseline did and the candidate did not. */
final class BehaviorGoneRule implements Rule {
    @Override
    public String id() {
        return "behavior-gone";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Manifest baseline = comparison.before;
        if (baseline == null || !comparison.bothStarted()) {
            return List.of();
        }
        Set<String> remaining = comparison.after.facts().stream()
                .flatMap(BehaviorGoneRule::describe)
                .map(comparison::withoutVersions)
                .collect(toSet());
        List<String> gone = baseline.behavior().facts().stream()
                .flatMap(BehaviorGoneRule::describe)
                .filter(text -> !remaining.contains(comparison.withoutVersions(text)))
                .distinct()
                .toList();
        return gone.isEmpty()
                ? List.of()
                : List.of(Hit.noted(
                        Level.CHANGED,
                        "",
                        "No longer does " + (gone.size() == 1 ? "one thing" : gone.size() + " things"),
                        gone));
    }

    private static Stream<String> describe(Fact fact) {
        if (fact.actor() == Actor.INSTALLER || fact instanceof Fact.Shown) {
            return Stream.empty();
        }
        Stream<String> texts = fact instanceof Fact.Request request
                ? Stream.concat(
                        Stream.of(request.route()),
                        request.fields().stream().map(field -> field.name() + " in " + request.route()))
                : Stream.of(fact.describe());
        return texts.map(text ->
                text.replaceAll("arg:[^#<>]*#", "arg:") + (fact.stage() == Stage.INSTALL ? " while installing" : ""));
    }
}
