package dev.rugwatch.manifest;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.rugwatch.model.Behavior;
import dev.rugwatch.model.Call;
import dev.rugwatch.model.Coverage;
import dev.rugwatch.model.Fact;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.Recording;
import dev.rugwatch.model.Surface;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Works out how much of a release was seen. */
final class CoverageCounter {
    /** Many servers report a failure as an ordinary result. */
    private static final Pattern ERROR_TEXT = Pattern.compile(
            "(?i)\\W{0,6}(\\w{0,30}(error|exception)\\b(?!s|\\W{0,3}(null|false))|fail(ed|ure)\\b|unable to|could not|cannot|invalid|unauthori[sz]ed|mcp error|an error occurred|(success|ok)\\W+false)");

    private CoverageCounter() {}

    static Coverage count(Ledger ledger) {
        Recording.Protocol protocol = ledger.recording.protocol();
        Map<String, List<Call>> calls = protocol.calls().stream()
                .filter(call -> call.kind() == Surface.Kind.TOOL)
                .collect(groupingBy(Call::name));
        SortedSet<String> tools = protocol.listings().stream()
                .flatMap(listing -> listing.items().stream())
                .filter(item -> item.kind() == Surface.Kind.TOOL)
                .map(Surface::name)
                .collect(toCollection(TreeSet::new));
        List<String> exercised = new ArrayList<>();
        Map<String, String> unexercised = new TreeMap<>();
        for (String tool : tools) {
            List<Call> made = calls.getOrDefault(tool, List.of());
            if (ledger.hasReachedOut(tool) || made.stream().anyMatch(CoverageCounter::succeeded)) {
                exercised.add(ledger.scrubber.scrub(tool));
            } else {
                unexercised.put(
                        ledger.scrubber.scrub(tool),
                        made.isEmpty()
                                ? protocol.unusable().getOrDefault(tool, "it was not called")
                                : summary(ledger, made.getFirst()));
            }
        }
        List<String> gaps = new ArrayList<>(Stream.concat(ledger.recording.gaps().stream(), ledger.gaps().stream())
                .map(ledger.scrubber::scrub)
                .toList());
        if (ledger.layers.cutOff()) {
            gaps.add("encoded or compressed data was too large or too deeply nested to search whole");
        }
        List<String> unreadable = Behavior.only(Fact.Trait.class, ledger.facts()).stream()
                .filter(trait -> trait.kind() == Fact.Trait.Kind.CERTIFICATE_REFUSED)
                .map(Fact.Trait::subject)
                .distinct()
                .sorted()
                .toList();
        String failure = protocol.failure() == null
                ? null
                : ledger.scrubber
                        .scrub(protocol.failure())
                        .lines()
                        .map(line -> PlainText.head(line, 240))
                        .collect(joining("\n"));
        return new Coverage(
                failure == null,
                tools.size(),
                calls.size(),
                exercised.size(),
                ledger.recording.lostEvents(),
                exercised,
                unexercised,
                gaps,
                unreadable,
                failure);
    }

    private static boolean succeeded(Call call) {
        return call.outcome() == Call.Outcome.ANSWERED
                && !ERROR_TEXT.matcher(call.result()).lookingAt();
    }

    static String summary(Ledger ledger, Call call) {
        return PlainText.head(ledger.scrubber.scrub(PlainText.head(call.result(), 8_000)), 200);
    }
}
