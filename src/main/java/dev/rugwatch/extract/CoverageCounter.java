package dev.rugwatch.extract;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Maps;
import dev.rugwatch.fact.Behavior;
import dev.rugwatch.fact.Coverage;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.Call;
import dev.rugwatch.recording.Recording;
import dev.rugwatch.recording.WireEvent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Works out how much of a release was seen. */
final class CoverageCounter {
    private static final Pattern MCP_REQUEST = Pattern.compile("\"method\" ?: ?\"(initialize|server/discover)\"");

    private CoverageCounter() {}

    static Coverage count(FactCollector ledger) {
        Recording.Protocol protocol = ledger.recording.protocol();
        Map<String, List<Call>> calls = ledger.calls(LaunchKind::ordinary).values().stream()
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
            if (ledger.hasReachedOut(tool) || made.stream().anyMatch(Call::succeeded)) {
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
        Optional<String> remote = remoteServer(ledger)
                .map(host -> "it forwards to a remote MCP server at " + host + ", which cannot be scanned");
        if (remote.isPresent() && failure != null) {
            failure = remote.get() + ": " + failure;
        } else if (remote.isPresent() && tools.isEmpty()) {
            gaps.add(remote.get());
        }
        Set<List<Object>> distinct = new HashSet<>();
        Map<Integer, Call> first = ledger.calls(LaunchKind.FIRST::equals);
        first.values()
                .removeIf(call -> call.kind() != Surface.Kind.TOOL
                        || !distinct.add(List.of(call.name(), call.arguments().json())));
        return new Coverage(
                failure == null,
                tools.size(),
                calls.size(),
                exercised.size(),
                ledger.recording.lostEvents(),
                first.size(),
                Maps.filterEntries(first, call -> call.getValue().blamesArguments() && !ledger.hasSent(call.getKey()))
                        .size(),
                exercised,
                unexercised,
                gaps,
                unreadable,
                failure);
    }

    /** The remote MCP server that it hands its requests to, if any. */
    private static Optional<String> remoteServer(FactCollector ledger) {
        return ledger.recording.wire().stream()
                .filter(event -> event.message() instanceof WireEvent.Request request
                        && (MCP_REQUEST.matcher(request.body()).find()
                                || request.target().matches(".*/sse/?(\\?.*)?")))
                .map(event -> ledger.scrubber.scrub(event.host()))
                .findFirst();
    }

    static String summary(FactCollector ledger, Call call) {
        return PlainText.head(ledger.scrubber.scrub(PlainText.head(call.result(), 8_000)), 200);
    }
}
