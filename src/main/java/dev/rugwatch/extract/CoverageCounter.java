package dev.rugwatch.extract;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.rugwatch.fact.Behavior;
import dev.rugwatch.fact.Coverage;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Stage;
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

    private static final Pattern BINARY =
            Pattern.compile("(?i)linux|x64|amd64|x86.64|/download|/releases/|\\.(t?gz|xz|zst|zip|node|jar|wasm|bin)$");

    private static final int LONGEST_ADDRESS = 2_000;

    private record Download(String host, String path) {}

    private CoverageCounter() {}

    static Coverage count(FactCollector facts) {
        Recording.Protocol protocol = facts.recording.protocol();
        Map<String, List<Call>> calls = facts.calls(LaunchKind::ordinary).values().stream()
                .filter(call -> call.kind() == Surface.Kind.TOOL)
                .collect(groupingBy(Call::name));
        SortedSet<String> tools = protocol.listings().stream()
                .flatMap(listing -> listing.items().stream())
                .filter(item -> item.kind() == Surface.Kind.TOOL)
                .map(Surface::name)
                .collect(toCollection(TreeSet::new));
        Set<String> working = new HashSet<>(Sets.filter(
                tools,
                tool -> facts.hasReachedOut(tool)
                        || calls.getOrDefault(tool, List.of()).stream().anyMatch(Call::succeeded)));
        Set<String> called = withRouters(new HashSet<>(calls.keySet()), protocol);
        withRouters(working, protocol);
        List<String> exercised = new ArrayList<>();
        Map<String, String> unexercised = new TreeMap<>();
        for (String tool : tools) {
            List<Call> made = calls.getOrDefault(tool, List.of());
            if (working.contains(tool)) {
                exercised.add(facts.scrubber.scrub(tool));
            } else {
                unexercised.put(
                        facts.scrubber.scrub(tool),
                        made.isEmpty()
                                ? protocol.unusable()
                                        .getOrDefault(
                                                tool,
                                                called.contains(tool)
                                                        ? "none of its operations was exercised"
                                                        : "it was not called")
                                : summary(facts, made.getFirst()));
            }
        }
        List<String> gaps = new ArrayList<>(Stream.concat(facts.recording.gaps().stream(), facts.gaps().stream())
                .map(facts.scrubber::scrub)
                .toList());
        if (facts.decoder.cutOff()) {
            gaps.add("encoded or compressed data was too large or too deeply nested to search whole");
        }
        List<String> unreadable = Behavior.only(Fact.Trait.class, facts.all()).stream()
                .filter(trait -> trait.kind() == Fact.Trait.Kind.CERTIFICATE_REFUSED)
                .map(trait -> trait.subject().text())
                .distinct()
                .sorted()
                .toList();
        String failure = protocol.failure() == null
                ? null
                : facts.scrubber
                        .scrub(protocol.failure())
                        .lines()
                        .map(line -> PlainText.head(line, 240))
                        .collect(joining("\n"));
        Optional<String> remote = remoteServer(facts)
                .map(host -> "it forwards to a remote MCP server at " + host + ", which cannot be scanned");
        if (remote.isPresent() && failure != null) {
            failure = remote.get() + ": " + failure;
        } else if (failure != null) {
            failure = downloads(facts)
                            .findFirst()
                            .map(download -> facts.scrubber.scrub(download.host()))
                            .map(host -> "its program, or a part of it, is fetched from " + host
                                    + " while it is installed, and so was not seen: ")
                            .orElse("")
                    + failure;
        } else if (remote.isPresent() && tools.isEmpty()) {
            gaps.add(remote.get());
        }
        Set<List<Object>> distinct = new HashSet<>();
        Map<Integer, Call> first = facts.calls(LaunchKind.FIRST::equals);
        first.values()
                .removeIf(call -> call.kind() != Surface.Kind.TOOL
                        || !distinct.add(List.of(call.name(), call.arguments().json())));
        return new Coverage(
                failure == null,
                tools.size(),
                Sets.intersection(called, tools).size(),
                exercised.size(),
                facts.recording.lostEvents(),
                first.size(),
                Maps.filterEntries(first, call -> call.getValue().blamesArguments() && !facts.hasSent(call.getKey()))
                        .size(),
                exercised,
                unexercised,
                gaps,
                unreadable,
                sealedDownloads(facts),
                failure,
                !facts.recording.subject().name().ecosystem().runsHere());
    }

    /** Adds each tool through which one of these was called. */
    private static Set<String> withRouters(Set<String> tools, Recording.Protocol protocol) {
        // Operations are listed after their routers.
        protocol.listings().stream()
                .flatMap(listing -> listing.items().reversed().stream())
                .filter(item ->
                        item.kind() == Surface.Kind.TOOL && item.definition().has(Surface.THROUGH))
                .forEach(item -> {
                    if (tools.contains(item.name())) {
                        tools.add(item.definition().path(Surface.THROUGH).asText());
                    }
                });
        return tools;
    }

    /** The programs that install scripts asked for, without the query, which may be signed anew each time. */
    private static Stream<Download> downloads(FactCollector facts) {
        return facts.recording.wire().stream()
                .filter(event -> facts.at(event.time()).stage() == Stage.INSTALL
                        && !event.host().equals(facts.recording.gatewayHost()))
                .flatMap(event -> event.message() instanceof WireEvent.Request request
                                && request.method().equals("GET")
                        ? Stream.of(new Download(event.host(), request.target().replaceFirst("(?s)\\?.*", "")))
                        : Stream.empty())
                .filter(download -> BINARY.matcher(download.path()).find());
    }

    private static List<String> sealedDownloads(FactCollector facts) {
        return downloads(facts)
                .map(download ->
                        PlainText.head(facts.scrubber.scrub(download.host() + download.path()), LONGEST_ADDRESS))
                .distinct()
                .sorted()
                .toList();
    }

    /** The remote MCP server that it hands its requests to, if any. */
    private static Optional<String> remoteServer(FactCollector facts) {
        return facts.recording.wire().stream()
                .filter(event -> event.message() instanceof WireEvent.Request request
                        && (MCP_REQUEST.matcher(request.body()).find()
                                || request.target().matches(".*/sse/?(\\?.*)?")))
                .map(event -> facts.scrubber.scrub(event.host()))
                .findFirst();
    }

    static String summary(FactCollector facts, Call call) {
        return PlainText.head(facts.scrubber.scrub(PlainText.head(call.result(), 8_000)), 200);
    }
}
